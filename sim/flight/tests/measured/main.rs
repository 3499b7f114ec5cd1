//! The flight model against wind-tunnel measurements. `--nocapture` prints the errors, and with
//! `TIPSTALL_PLOTS` set to a folder, the plots for the docs are written there.
#![cfg(test)]

mod deltas;
mod sections;
mod ultra_stick;

use std::path::Path;
use std::sync::Arc;

use tipstall_airframe::Airframe;
use tipstall_plot::Chart;
use tipstall_store::Document;

fn airframe(text: &str) -> Arc<Airframe> {
    Arc::new(Airframe::read(&Document::new("test", text)).unwrap())
}

fn mean_size(errors: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        errors.into_iter().fold((0.0, 0.0), |(sum, count), error| (sum + error.abs(), count + 1.0));
    sum / count
}

fn plot(file: &str, title: &str, charts: &[Chart]) {
    if let Some(folder) = std::env::var_os("TIPSTALL_PLOTS") {
        std::fs::write(Path::new(&folder).join(file), tipstall_plot::svg(title, charts).unwrap()).unwrap();
    }
}
