//! MAVLink messages to bytes and back. The `mavlink` crate knows the messages, and this finds them in a stream.

use mavlink::dialects::common::MavMessage;
use mavlink::{MavHeader, MavlinkReader, write_v2_msg};

/// Not 1, which firmware takes, so that a ground station can show both.
pub(crate) const SYSTEM: u8 = 42;
/// Each version's first byte, and its bytes besides the payload.
const VERSIONS: [(u8, usize); 2] = [(0xfd, 12), (0xfe, 8)];
const SIGNATURE_BYTES: usize = 13;

#[derive(Default)]
pub(crate) struct Frames {
    sequence: u8,
    unread: Vec<u8>,
}

impl Frames {
    pub(crate) fn write(&mut self, messages: impl IntoIterator<Item = MavMessage>) -> Vec<u8> {
        let mut bytes = Vec::new();
        for message in messages {
            let header = MavHeader { system_id: SYSTEM.into(), component_id: 1, sequence: self.sequence };
            self.sequence = self.sequence.wrapping_add(1);
            write_v2_msg(&mut bytes, header, &message).ok();
        }
        bytes
    }

    /// Each whole and sound message that `bytes` complete.
    pub(crate) fn read(&mut self, bytes: &[u8]) -> Vec<(MavHeader, MavMessage)> {
        self.unread.extend(bytes);
        let (mut messages, mut rest) = (Vec::new(), &self.unread[..]);
        while let [first, payload_bytes, flags, ..] = *rest {
            let signature = if first == VERSIONS[0].0 && flags & 1 == 1 { SIGNATURE_BYTES } else { 0 };
            let version = VERSIONS.iter().find(|(mark, _)| *mark == first);
            let length = version.map_or(1, |(_, besides)| besides + usize::from(payload_bytes) + signature);
            let Some(frame) = rest.get(..length) else { break };
            let message = version.and_then(|_| MavlinkReader::new(frame).read_any_message().ok());
            rest = &rest[if message.is_some() { length } else { 1 }..];
            messages.extend(message);
        }
        self.unread = rest.to_vec();
        messages
    }
}
