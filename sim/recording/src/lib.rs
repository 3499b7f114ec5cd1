//! Flights as MCAP files: writing, pruning, playing and verifying.
