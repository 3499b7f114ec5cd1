//! `tipstall pack` and `tipstall packages`.

mod club;
mod refusals;
mod sharing;
