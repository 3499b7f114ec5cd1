//! The cockpit: the state out to gauges, ground stations and rigs, and switches and levers in.

mod output;
mod panel;
mod spec;
mod wire;

use std::sync::{Arc, mpsc};

pub(crate) use self::output::Output;
use self::panel::Panel;
use self::spec::Place;
pub use self::spec::{OutputSpec, PanelSpec};
use self::wire::{Sink, Wire};
use crate::crew::Crew;
use crate::{Options, ServeError, Services};

/// What is yet to be given a thread.
pub(crate) struct Wires(Vec<Wire>);

/// Takes every socket. A serial port is opened by its own thread, whenever it is there, and may be shared by
/// outputs and panels.
pub(crate) fn open(options: &Options) -> Result<(Vec<Output>, Wires), ServeError> {
    let mut wires = Vec::new();
    for spec in &options.panels {
        wire_to(&spec.place, &mut wires)?.panels.push(Panel::new(spec.template.clone()));
    }
    let open = |spec: &OutputSpec| {
        let sink = match &spec.place {
            Place::Udp(destination) => Sink::udp(destination)?,
            serial => {
                let (lines, queued) = mpsc::sync_channel(1);
                wire_to(serial, &mut wires)?.queues.push(queued);
                Sink::Serial(lines)
            }
        };
        Ok(Output::new(spec, sink))
    };
    Ok((options.outputs.iter().map(open).collect::<Result<_, ServeError>>()?, Wires(wires)))
}

fn wire_to<'a>(place: &Place, wires: &'a mut Vec<Wire>) -> Result<&'a mut Wire, ServeError> {
    match wires.iter().position(|wire| wire.is_at(place)) {
        Some(index) => Ok(&mut wires[index]),
        None => Ok(wires.push_mut(Wire::new(place)?)),
    }
}

impl Wires {
    pub(crate) fn start(self, services: &Arc<Services>, crew: &mut Crew) -> std::io::Result<()> {
        self.0.into_iter().enumerate().try_for_each(|(number, wire)| {
            let (services, runtime) = (services.clone(), tokio::runtime::Handle::current());
            crew.hire("cockpit", move |shift| {
                let _within = runtime.enter();
                wire.serve(number, &services, &shift)
            })
        })
    }
}
