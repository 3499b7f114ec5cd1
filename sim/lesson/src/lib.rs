//! Lessons as data, and flying and judging them.
