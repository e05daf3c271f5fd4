CREATE TABLE orders (
  id BIGINT UNSIGNED NOT NULL AUTO_INCREMENT,
  customer VARCHAR(80) NOT NULL COMMENT 'Who ordered',
  status ENUM('new', 'paid', 'shipped') NOT NULL,
  total DECIMAL(10,2) NOT NULL,
  weight FLOAT,
  placed_at DATETIME(3) NOT NULL,
  details JSON,
  PRIMARY KEY (id)
);
