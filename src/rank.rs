//! Ranking of permutations and combinations.
