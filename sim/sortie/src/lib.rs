//! One flight of any kind as a pure function of its set-up and inputs, with rewind.
