CREATE TABLE contacts (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  email text NOT NULL,
  full_name varchar(40) NOT NULL,
  postcode text,
  plan text CHECK (plan IN ('free', 'team', 'business')),
  joined_on date,
  credit numeric(10,2)
);
