//! Where a package or an index is, and getting it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use ureq::Agent;
use ureq::tls::TlsConfig;

use crate::PackageError;
use crate::error::{Result, refuse};

/// For a server to answer, and for the whole of one file.
const PATIENCE: Duration = Duration::from_secs(20);
const LONGEST_FETCH: Duration = Duration::from_secs(300);
const MOST_REDIRECTS: u32 = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Source {
    /// Absolute, so that it can be gone back to from any folder.
    File(PathBuf),
    Url(String),
}

impl Source {
    pub(crate) fn new(text: &str) -> Result<Self> {
        let text = text.trim();
        match text.split_once("://").map(|(scheme, rest)| (scheme.to_lowercase(), rest)) {
            Some((scheme, rest)) if scheme == "http" || scheme == "https" => {
                Ok(Self::Url(format!("{scheme}://{}", rest.replace(' ', "%20"))))
            }
            Some(_) => refuse(format!(
                "`{text}` cannot be fetched: give a path, or an address that starts with https:// or http://"
            )),
            None => Ok(Self::File(std::path::absolute(text).unwrap_or_else(|_| text.into()))),
        }
    }

    /// What `reference` means in the index that is here. One on a server can never name a file on this machine.
    pub(crate) fn join(&self, reference: &str) -> Result<Self> {
        match self {
            _ if reference.contains("://") => Self::new(reference),
            Self::File(path) => Ok(Self::File(path.parent().unwrap_or(Path::new("")).join(reference))),
            Self::Url(url) => {
                let url = url.split(['?', '#']).next().unwrap_or_default();
                let mut slashes = url.match_indices('/').skip(2).map(|(at, _)| at);
                let end = if reference.starts_with('/') { slashes.next() } else { slashes.last() };
                Self::new(&format!(
                    "{}/{}",
                    &url[..end.unwrap_or(url.len())],
                    reference.trim_start_matches('/')
                ))
            }
        }
    }

    /// All of it, unless it has over `most_bytes`.
    pub(crate) fn fetch(&self, most_bytes: usize) -> Result<Vec<u8>> {
        let remedy = match self {
            Self::File(_) => "Check the path",
            Self::Url(_) => "Check the address and the network, and try again",
        };
        let failed =
            |why: &dyn std::fmt::Display| PackageError::new(format!("cannot get {self}: {why}. {remedy}"));
        let (reader, promised): (Box<dyn Read>, _) = match self {
            Self::File(path) if path.exists() && !path.is_file() => return Err(failed(&"it is not a file")),
            Self::File(path) => (Box::new(File::open(path).map_err(|why| failed(&why))?), None),
            Self::Url(url) => {
                let body = agent(url).get(url).call().map_err(|why| failed(&why))?.into_body();
                let promised = body.content_length();
                (Box::new(body.into_reader()), promised)
            }
        };
        let (mut bytes, most) = (Vec::new(), most_bytes as u64);
        if promised.is_none_or(|promised| promised <= most) {
            reader.take(most + 1).read_to_end(&mut bytes).map_err(|why| failed(&why))?;
        }
        match promised.unwrap_or_default().max(bytes.len() as u64) > most {
            true => refuse(format!(
                "{self} is over {} MiB, the limit: check that it is the right file",
                most_bytes >> 20
            )),
            false => Ok(bytes),
        }
    }
}

/// What began on https is never led off it.
#[expect(deprecated, reason = "the other provider needs CMake and a C++ compiler to build")]
fn agent(url: &str) -> Agent {
    let tls = TlsConfig::builder()
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .https_only(url.starts_with("https"))
        .user_agent(concat!("tipstall/", env!("CARGO_PKG_VERSION")))
        .max_redirects(MOST_REDIRECTS)
        .timeout_connect(Some(PATIENCE))
        .timeout_recv_response(Some(PATIENCE))
        .timeout_global(Some(LONGEST_FETCH));
    config.build().into()
}

impl std::fmt::Display for Source {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::File(path) => path.display().fmt(out),
            Self::Url(url) => url.fmt(out),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reference_in_an_index_on_a_server_stays_on_the_web() {
        let joined =
            |index: &str, file: &str| Source::new(index).unwrap().join(file).map(|it| it.to_string());
        let index = "HTTPS://club.example/planes/index.toml?v=2";
        assert_eq!(joined(index, "my cub.zip").unwrap(), "https://club.example/planes/my%20cub.zip");
        assert_eq!(joined(index, "/etc/cub.zip").unwrap(), "https://club.example/etc/cub.zip");
        assert_eq!(joined("http://club.example", "cub.zip").unwrap(), "http://club.example/cub.zip");
        assert!(joined(index, "file:///etc/cub.zip").is_err());
    }
}
