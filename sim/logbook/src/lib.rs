//! A pilot's logbook, debriefs and progress sheet.
