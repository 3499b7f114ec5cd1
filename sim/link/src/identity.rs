//! The key by which a daemon is known.

use rcgen::{CertificateParams, KeyPair};
use ring::digest::{SHA256, digest};
use rustls::pki_types::{CertificateDer, PrivateKeyDer, PrivatePkcs8KeyDer};
use rustls::server::ParsedCertificate;

pub(crate) const SERVER_NAME: &str = "tipstall";
/// All that comes before the key in PKCS #8 (RFC 8410, section 10.3).
const ED25519_HEAD: [u8; 16] = [0x30, 0x2e, 2, 1, 0, 0x30, 5, 6, 3, 0x2b, 0x65, 0x70, 4, 0x22, 4, 0x20];

/// An Ed25519 key, which is any 32 random bytes.
#[derive(Clone)]
pub struct Identity([u8; 32]);

impl From<[u8; 32]> for Identity {
    fn from(secret: [u8; 32]) -> Self {
        Self(secret)
    }
}

impl Identity {
    /// What a guest will see as [`crate::Peer::fingerprint`].
    pub fn fingerprint(&self) -> Option<String> {
        fingerprint_of(&self.certified().ok()?.0)
    }

    pub(crate) fn certified(
        &self,
    ) -> Result<(CertificateDer<'static>, PrivateKeyDer<'static>), rcgen::Error> {
        let key = PrivatePkcs8KeyDer::from([&ED25519_HEAD[..], &self.0].concat());
        let certificate =
            CertificateParams::new([SERVER_NAME.to_owned()])?.self_signed(&KeyPair::try_from(&key)?)?;
        Ok((certificate.into(), key.into()))
    }
}

/// The SHA-256 of its public key, which stays the same however a later release writes the rest.
pub(crate) fn fingerprint_of(certificate: &CertificateDer<'_>) -> Option<String> {
    let key = ParsedCertificate::try_from(certificate).ok()?.subject_public_key_info();
    Some(digest(&SHA256, &key).as_ref().iter().map(|byte| format!("{byte:02x}")).collect())
}
