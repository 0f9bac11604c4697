# Writes rotation.json: varimax by GPArotation from many starts, and promax from that. Run it in this folder.
suppressMessages({library(GPArotation); library(jsonlite)})
plain <- function(m) unname(unclass(as.matrix(m)))[, , drop = FALSE]
criterion <- function(L) sum(apply(L^2 / rowSums(L^2), 2, function(v) mean(v^2) - mean(v)^2))
from <- function(L, start) {
  # Its line search gives out near 1e-8, and it then warns.
  plain(suppressWarnings(Varimax(L, start, normalize = TRUE, eps = 1e-8, maxit = 3000))$loadings)
}
loadings_of <- function(x, k) {
  fit <- prcomp(x, scale. = TRUE)
  plain(fit$rotation[, 1:k] %*% diag(fit$sdev[1:k]))
}

answers_for <- function(L) {
  found <- c(list(from(L, diag(ncol(L)))), replicate(40, from(L, Random.Start(ncol(L))), simplify = FALSE))
  heights <- sapply(found, criterion)
  best <- found[[which.max(heights)]]
  largest <- apply(best^2, 1, max)
  list(
    unrotated = L, varimax = best, promax = plain(promax(best, m = 4)$loadings),
    highest = max(heights), from_one_start = heights[1], handbook_weights = largest / sum(largest)
  )
}

# 80 rows of p indicators with some true factors, of which k components are kept.
seeded <- function(seed, p, factors, k) {
  set.seed(seed)
  pattern <- matrix(rnorm(p * factors, sd = 0.2), p) + 0.8 * outer(1:p %% factors, 1:factors - 1, "==")
  x <- matrix(rnorm(80 * factors), 80) %*% t(pattern) + rnorm(80 * p)
  answers_for(round(loadings_of(x, k), 4))
}

set.seed(1)
write_json(list(
  stalls = answers_for(loadings_of(read.csv("varimax_stalls.csv"), 2)),
  three_factors = seeded(1, 12, 3, 3),
  four_factors = seeded(2, 28, 4, 4),
  too_many_kept = seeded(3, 20, 2, 5),
  several_maxima = seeded(51, 40, 3, 10),
  several_maxima_tall = seeded(42, 130, 1, 5)
), "rotation.json", digits = 10, auto_unbox = TRUE)
