"""Card Soccer's network, learned from nothing by Shapley's value iteration over self-play."""
