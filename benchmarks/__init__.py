"""`make bench`: each figure in docs/performance.md, measured beside its peer in one run."""
