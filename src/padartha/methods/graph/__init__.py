"""IWSD and PageRank (Khapra et al.), and the five parameters that both read."""
