-- Format 1. Times are RFC 3339, with the offset that they were written in.

-- It has one row.
CREATE TABLE pilot (
    name TEXT NOT NULL,
    career INTEGER NOT NULL DEFAULT 0
) STRICT;

CREATE TABLE flights (
    number INTEGER PRIMARY KEY,
    began TEXT NOT NULL,
    aircraft TEXT NOT NULL,
    field TEXT NOT NULL,
    profile TEXT,
    exercise TEXT,
    airtime_s REAL NOT NULL,
    landings INTEGER NOT NULL,
    crashes INTEGER NOT NULL,
    take_overs INTEGER NOT NULL,
    rewinds INTEGER NOT NULL,
    -- These two are null unless it came to a verdict. "Clean" is with no help.
    lesson TEXT,
    score INTEGER,
    clean_pass INTEGER NOT NULL,
    best_lap_s REAL,
    clean_lap_s REAL,
    recording TEXT,
    recording_from_s REAL,
    -- JSON: the debrief's weak_spot, verdict, awards and next_lesson.
    remarks TEXT NOT NULL
) STRICT;

-- A rating is kept, even if a lesson is later added to it.
CREATE TABLE ratings (
    name TEXT PRIMARY KEY,
    earned TEXT NOT NULL
) STRICT;

-- Of the latest flights. A point is eight little-endian 32-bit floats: the time, north, east, down,
-- aileron, elevator, throttle and rudder.
CREATE TABLE tracks (
    flight INTEGER PRIMARY KEY REFERENCES flights ON DELETE CASCADE,
    points BLOB NOT NULL
) STRICT;
