//! Editing an aircraft: the catalogue, edits, undo, saving and advice. It knows nothing of windows or mice.
//!
//! A [`Design`] is the text of an aircraft file. Every [`Edit`] is a change to that text which keeps its comments,
//! and the shapes are always read back from it. So what is seen is what is saved, and undoing is exact.

mod advice;
mod assembly;
mod bench;
mod carry;
mod catalogue;
mod design;
mod drafts;
mod edit;
mod filing;
mod fixing;
mod hand;
mod handles;
mod keys;
mod links;
mod modules;
mod morph;
mod ray;
mod report;
mod sheet;
mod tables;
mod target;
mod turning;

pub use advice::Advice;
pub use bench::{Bench, Reload};
pub use catalogue::{Catalogue, Entry};
pub use design::Design;
pub use drafts::Unsaved;
pub use edit::{Edit, Refusal, Value};
pub use fixing::Grip;
pub use hand::{Aim, Hand};
pub use handles::{Handle, Reach};
pub use morph::Tweak;
pub use ray::{Hit, Ray};
pub use report::{Analyst, Figures, Landmark, Report};
pub use sheet::{Field, Page, Row, Section};
