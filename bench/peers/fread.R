# Prints the best time of data.table's fread on one thread, without R's start.
# Usage: fread.R PATH DELIMITER DECIMAL_SEPARATOR
library(data.table)

RUNS <- 5

arguments <- commandArgs(trailingOnly = TRUE)
elapsed <- processor <- Inf
for (run in seq_len(RUNS)) {
  table <- NULL
  invisible(gc())
  start <- Sys.time()
  processor_start <- sum(proc.time()[1:2])
  table <- fread(
    file = arguments[1], sep = arguments[2], dec = arguments[3],
    header = TRUE, nThread = 1, showProgress = FALSE
  )
  elapsed <- min(elapsed, as.numeric(Sys.time() - start, units = "secs"))
  processor <- min(processor, sum(proc.time()[1:2]) - processor_start)
}
cat(sprintf(
  '{"ms": %f, "processorMs": %f, "result": {"rows": %d, "columns": %d}}\n',
  1000 * elapsed, 1000 * processor, nrow(table), ncol(table)
))
