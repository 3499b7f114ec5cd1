//! Splits an update into datagrams and joins them again.
//!
//! A datagram is the update's serial number (eight bytes), the piece's index, the count of
//! pieces, and the piece.

/// QUIC guarantees a little over a kilobyte.
const PIECE_BYTES: usize = 1024;

/// `None` if `bytes` needs over 255 datagrams.
pub(crate) fn split(serial: u64, bytes: &[u8]) -> Option<Vec<Vec<u8>>> {
    let count = u8::try_from(bytes.len().div_ceil(PIECE_BYTES)).ok()?;
    let datagram = |(index, piece)| [&serial.to_le_bytes()[..], &[index, count], piece].concat();
    Some((0..count).zip(bytes.chunks(PIECE_BYTES)).map(datagram).collect())
}

/// Collects the newest update's pieces. One from a newer update abandons it.
#[derive(Default)]
pub(crate) struct Assembler {
    serial: Option<u64>,
    pieces: Vec<Option<Vec<u8>>>,
}

impl Assembler {
    /// Returns the update that `datagram` completes, if it does.
    pub(crate) fn take(&mut self, datagram: &[u8]) -> Option<Vec<u8>> {
        let (serial, [index, count, piece @ ..]) = datagram.split_first_chunk()? else { return None };
        let serial = Some(u64::from_le_bytes(*serial));
        if serial < self.serial {
            return None;
        }
        if serial > self.serial {
            *self = Self { serial, pieces: vec![None; usize::from(*count)] };
        }
        *self.pieces.get_mut(usize::from(*index))? = Some(piece.to_vec());
        self.pieces.iter().all(Option::is_some).then(|| self.pieces.drain(..).flatten().flatten().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_may_be_reordered_but_an_update_comes_once_and_never_after_a_newer_one() {
        let bytes: Vec<u8> = (0..2000_u32).map(|index| (index % 251) as u8).collect();
        let [old, new] = [1, 2].map(|serial| split(serial, &bytes).unwrap());
        let mut assembler = Assembler::default();
        let taken = [&old[0], &new[1], &old[1], &new[0], &new[0]].map(|datagram| assembler.take(datagram));
        assert_eq!(taken, [None, None, None, Some(bytes), None]);
    }

    #[test]
    fn malformed_datagrams_are_ignored() {
        for datagram in [&[][..], &[1; 9], &[1, 0, 0, 0, 0, 0, 0, 0, 3, 2, 9], &[0; 12]] {
            assert_eq!(Assembler::default().take(datagram), None);
        }
    }
}
