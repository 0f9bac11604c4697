# Writes more.json: R's answers for promax and supplementary data. Run it in this folder.
suppressMessages({library(FactoMineR); library(jsonlite)})
plain <- function(m) unname(unclass(as.matrix(m)))[, , drop = FALSE]
read <- function(name) as.matrix(read.csv(paste0(name, ".csv"), check.names = FALSE, encoding = "UTF-8")[, -1])

promax_of <- function(x) {
  fit <- prcomp(x, scale. = TRUE)
  loadings <- fit$rotation[, 1:3] %*% diag(fit$sdev[1:3])
  # promax() runs varimax only to 1e-5, so it is given loadings that have already converged.
  rotated <- promax(unclass(varimax(loadings, eps = 1e-14)$loadings), m = 4)
  phi <- solve(crossprod(rotated$rotmat))
  pattern <- plain(rotated$loadings)
  by_variance <- order(-diag(phi %*% crossprod(pattern)))
  list(pattern = pattern[, by_variance], correlations = phi[by_variance, by_variance])
}

data(decathlon)
with_points <- PCA(decathlon[, c(1:10, 12, 13)], quanti.sup = 11, quali.sup = 12, ncp = 3, graph = FALSE)
with_rows <- PCA(decathlon[, 1:10], ind.sup = 38:41, ncp = 3, graph = FALSE)
write_json(list(
  promax = lapply(c(usarrests = "usarrests", decathlon = "decathlon", bangladesh = "bangladesh"), function(n) promax_of(read(n))),
  points = decathlon$Points, competition = as.character(decathlon$Competition),
  points_correlations = unname(with_points$quanti.sup$coord[1, ]),
  competition_centres = plain(with_points$quali.sup$coord),
  last_four_as_supplementary = plain(with_rows$ind.sup$coord)
), "more.json", digits = NA, auto_unbox = TRUE)
