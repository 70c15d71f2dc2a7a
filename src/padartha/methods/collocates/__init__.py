"""FSCL and HSCL (Reddy et al. 2009): words that share a neighbour tend to share a category."""
