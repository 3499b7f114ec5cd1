//! The MCAP file round the messages: a head, chunks, and an ending that can be added at any time.
//!
//! The `mcap` crate's writer remembers every chunk that it has written, and can only end a file that it
//! began. So it makes one chunk at a time here, and the ending is put together from a [`Tally`].

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::sync::LazyLock;

use mcap::records::{MessageHeader, Metadata, Record, op};
use mcap::sans_io::linear_reader::{LinearReadEvent, LinearReader, LinearReaderOptions};
use mcap::{MAGIC, McapResult, WriteOptions, Writer};

use crate::FORMAT;
use crate::topics::Topic;

/// Half a second of a thousand aircraft takes a third of this.
const LONGEST_RECORD_BYTES: usize = 128 << 20;
/// An opcode and a length.
const RECORD_HEAD_BYTES: usize = 9;
const LABEL: &str = "tipstall";

static SCHEMAS: LazyLock<[String; Topic::ALL.len()]> =
    LazyLock::new(|| Topic::ALL.map(|topic| topic.schema().to_string()));

pub(crate) struct Message {
    pub(crate) topic: Topic,
    /// Since 1970.
    pub(crate) time_ns: u64,
    pub(crate) json: Vec<u8>,
}

/// A writer that knows every topic, by its place in [`Topic::ALL`] from 1.
fn writer(bytes: &mut Vec<u8>, options: WriteOptions) -> McapResult<Writer<Cursor<&mut Vec<u8>>>> {
    let options =
        options.library(concat!("tipstall ", env!("CARGO_PKG_VERSION"))).emit_message_indexes(false);
    let mut writer = options.chunk_size(None).compression_threads(0).create(Cursor::new(bytes))?;
    let label = [("format", FORMAT.to_string()), ("version", env!("CARGO_PKG_VERSION").to_owned())];
    let metadata = label.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
    writer.write_metadata(&Metadata { name: LABEL.to_owned(), metadata })?;
    for (topic, schema) in Topic::ALL.into_iter().zip(&*SCHEMAS) {
        let name = topic.name().replace('/', "tipstall.");
        let schema = writer.add_schema(&name, "jsonschema", schema.as_bytes())?;
        writer.add_channel(schema, topic.name(), "json", &BTreeMap::new())?;
    }
    writer.flush()?;
    Ok(writer)
}

/// What a file's ending must say of it, and what its reader must remember.
#[derive(Default)]
pub(crate) struct Tally {
    /// The format, and the release that wrote it.
    pub(crate) label: Option<(u32, String)>,
    /// Each schema's record and then each channel's, by opcode and id.
    definitions: BTreeMap<(u8, u16), Vec<u8>>,
    topics: BTreeMap<u16, Topic>,
    messages: BTreeMap<u16, u64>,
    chunks: u32,
    times_ns: Option<(u64, u64)>,
}

impl Tally {
    /// For a new file, with the bytes that it begins with.
    pub(crate) fn begin() -> McapResult<(Self, Vec<u8>)> {
        let (mut tally, mut head) = (Self::default(), Vec::new());
        writer(&mut head, WriteOptions::new().use_chunks(false))?.into_inner();
        tally.read(head.get(MAGIC.len()..).unwrap_or_default())?;
        Ok((tally, head))
    }

    /// The chunk that holds `messages`.
    pub(crate) fn chunk(&mut self, messages: &[Message]) -> McapResult<Vec<u8>> {
        let mut bytes = Vec::new();
        let mut writer = writer(&mut bytes, WriteOptions::new())?;
        for Message { topic, time_ns, json } in messages {
            let (channel_id, time) = (*topic as u16 + 1, *time_ns);
            let header = MessageHeader { channel_id, sequence: 0, log_time: time, publish_time: time };
            writer.write_to_known_channel(&header, json)?;
            self.count(&header);
        }
        let last = writer.finish()?.chunk_indexes.pop();
        drop(writer);
        let (start, length) =
            last.map_or((0, 0), |it| (it.chunk_start_offset as usize, it.chunk_length as usize));
        self.chunks += 1;
        Ok(bytes.drain(start..start + length).collect())
    }

    /// The messages in whole records, of a kind that is known here. Any fault spoils them all.
    pub(crate) fn read(&mut self, mut records: &[u8]) -> McapResult<Vec<Message>> {
        let is_a_chunk = records.first() == Some(&op::CHUNK);
        let options = LinearReaderOptions::default().with_skip_start_magic(true).with_skip_end_magic(true);
        let options =
            options.with_prevalidate_chunk_crcs(true).with_record_length_limit(LONGEST_RECORD_BYTES);
        let (mut reader, mut messages) = (LinearReader::new_with_options(options), Vec::new());
        while let Some(event) = reader.next_event() {
            match event? {
                LinearReadEvent::ReadRequest(wanted) => {
                    let given = records.read(reader.insert(wanted.min(records.len())))?;
                    reader.notify_read(given);
                }
                LinearReadEvent::Record { opcode, data } => messages.extend(self.take(opcode, data)?),
            }
        }
        self.chunks = self.chunks.saturating_add(is_a_chunk.into());
        Ok(messages)
    }

    fn take(&mut self, opcode: u8, data: &[u8]) -> McapResult<Option<Message>> {
        match mcap::parse_record(opcode, data)? {
            Record::Schema { header, .. } => {
                _ = self.definitions.insert((opcode, header.id), record(opcode, data))
            }
            Record::Channel(channel) => {
                self.definitions.insert((opcode, channel.id), record(opcode, data));
                let topic = Topic::ALL.into_iter().find(|topic| topic.name() == channel.topic);
                self.topics.extend(topic.map(|topic| (channel.id, topic)));
            }
            Record::Metadata(Metadata { name, mut metadata }) if name == LABEL => {
                let format = metadata.get("format").and_then(|format| format.parse().ok());
                self.label = format.map(|format| (format, metadata.remove("version").unwrap_or_default()));
            }
            Record::Message { header, data } => {
                self.count(&header);
                let message =
                    |topic: &Topic| Message { topic: *topic, time_ns: header.log_time, json: data.into() };
                return Ok(self.topics.get(&header.channel_id).map(message));
            }
            _ => {}
        }
        Ok(None)
    }

    fn count(&mut self, header: &MessageHeader) {
        *self.messages.entry(header.channel_id).or_default() += 1;
        let (first, last) = self.times_ns.unwrap_or((u64::MAX, 0));
        self.times_ns = Some((first.min(header.log_time), last.max(header.log_time)));
    }

    /// What follows the last chunk, which ends `length` bytes into the file. The layout is that of the
    /// specification, at mcap.dev/spec. A checksum of zero means none.
    pub(crate) fn ending(&self, length: u64) -> Vec<u8> {
        let defined = |kind: u8| self.definitions.keys().filter(|(opcode, _)| *opcode == kind).count();
        let (first_ns, last_ns) = self.times_ns.unwrap_or_default();
        let each = self
            .messages
            .iter()
            .map(|(channel, count)| [&channel.to_le_bytes()[..], &count.to_le_bytes()].concat());
        let counts: Vec<u8> = each.flatten().collect();
        let (attachments, labels) = (0_u32, 1_u32);
        let statistics = [
            &self.messages.values().sum::<u64>().to_le_bytes()[..],
            &(defined(op::SCHEMA) as u16).to_le_bytes(),
            &(defined(op::CHANNEL) as u32).to_le_bytes(),
            &attachments.to_le_bytes(),
            &labels.to_le_bytes(),
            &self.chunks.to_le_bytes(),
            &first_ns.to_le_bytes(),
            &last_ns.to_le_bytes(),
            &(counts.len() as u32).to_le_bytes(),
            &counts,
        ];
        let mut ending = record(op::DATA_END, &[0; 4]);
        let summary_start = length + ending.len() as u64;
        ending.extend(self.definitions.values().flatten());
        ending.extend(record(op::STATISTICS, &statistics.concat()));
        ending.extend(record(op::FOOTER, &[&summary_start.to_le_bytes()[..], &[0; 12]].concat()));
        ending.extend(MAGIC);
        ending
    }
}

fn record(opcode: u8, body: &[u8]) -> Vec<u8> {
    [&[opcode], &(body.len() as u64).to_le_bytes()[..], body].concat()
}

/// The next whole record of `file`, if there is one.
pub(crate) fn next_record(file: &mut impl Read) -> std::io::Result<Option<Vec<u8>>> {
    let mut record = Vec::new();
    file.take(RECORD_HEAD_BYTES as u64).read_to_end(&mut record)?;
    // A file that was growing when the power failed may end in zeros, which are no opcode.
    let Some((1.., length)) = record.split_first() else { return Ok(None) };
    let length = length.try_into().map_or(u64::MAX, u64::from_le_bytes);
    let is_whole =
        length <= LONGEST_RECORD_BYTES as u64 && file.take(length).read_to_end(&mut record)? as u64 == length;
    Ok(is_whole.then_some(record))
}
