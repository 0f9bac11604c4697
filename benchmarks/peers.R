# Rscript peers.R WORK TABLE ROWS RESULT. Tables and results are doubles, column by column.
# Prints the seconds that the work alone took, without R's start or the loading of packages and data.
arguments <- commandArgs(trailingOnly = TRUE)
work <- arguments[1]
if (!suppressWarnings(require(work, character.only = TRUE, quietly = TRUE))) quit(status = 3)
cells <- readBin(arguments[2], "double", file.size(arguments[2]) / 8)
table <- as.data.frame(matrix(cells, nrow = as.integer(arguments[3])))
set.seed(1)

if (work == "FactoMineR") {
  seconds <- system.time(fit <- PCA(table, ncp = 10, graph = FALSE))
  result <- rbind(fit$eig[1:10, 1], fit$ind$coord)
} else {
  seconds <- system.time(capture.output(
    fit <- fa.parallel(table, fa = "pc", n.iter = 200, quant = 0.95, plot = FALSE)
  ))
  # The resampled eigenvalues come first, and the simulated ones after them.
  simulated <- fit$values[, ncol(table) + seq_along(table)]
  result <- c(fit$ncomp, apply(simulated, 2, quantile, 0.95))
}
writeBin(as.double(result), arguments[4])
cat(seconds[["elapsed"]])
