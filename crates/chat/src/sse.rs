//! Splitting a body into server-sent events, however it is cut into chunks.
//!
//! Lines that are no part of an event are kept too. They are a whole JSON reply, or an error that a server wrote
//! straight into its stream.

#[derive(Debug, PartialEq)]
pub(crate) struct Event {
    /// Whether the server named it `error`.
    pub is_error: bool,
    pub data: String,
}

#[derive(Default)]
pub(crate) struct Decoder {
    line: Vec<u8>,
    after_cr: bool,
    is_error: bool,
    data: String,
    bare: String,
}

impl Decoder {
    /// The events that this chunk completes.
    pub fn push(&mut self, chunk: &[u8]) -> Vec<Event> {
        let mut events = Vec::new();
        for &byte in chunk {
            let after_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
            match byte {
                b'\n' if after_cr => {}
                b'\n' | b'\r' => events.extend(self.end_line()),
                _ => self.line.push(byte),
            }
        }
        events
    }

    /// The event that no blank line closed, and the lines outside any event.
    pub fn finish(mut self) -> (Option<Event>, String) {
        (self.end_line().or_else(|| self.end_event()), self.bare)
    }

    fn end_line(&mut self) -> Option<Event> {
        let bytes = std::mem::take(&mut self.line);
        let line = String::from_utf8_lossy(&bytes);
        let line = line.trim_start_matches('\u{feff}');
        match line.split_once(':') {
            None if line.trim().is_empty() => return self.end_event(),
            Some(("data", data)) => self.data.extend([data, "\n"]),
            Some(("event", name)) => self.is_error = name.trim() == "error",
            Some(("" | "id" | "retry", _)) => {}
            _ => self.bare.extend([line, "\n"]),
        }
        None
    }

    fn end_event(&mut self) -> Option<Event> {
        let (is_error, data) = (std::mem::take(&mut self.is_error), std::mem::take(&mut self.data));
        (!data.trim().is_empty()).then(|| Event { is_error, data: data.trim().to_owned() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_size_of_chunks_changes_nothing() {
        let body = "\u{feff}: ping\r\n\r\ndata: è€\r\ndata:b\r\n\r\nid: 1\nevent: error\ndata: c\n\n{\"a\": 1}\ndata: last";
        for size in 1..=body.len() {
            let mut decoder = Decoder::default();
            let mut events: Vec<_> =
                body.as_bytes().chunks(size).flat_map(|chunk| decoder.push(chunk)).collect();
            let (last, bare) = decoder.finish();
            events.extend(last);
            let events: Vec<_> = events.iter().map(|event| (event.is_error, event.data.as_str())).collect();
            assert_eq!(events, [(false, "è€\nb"), (true, "c"), (false, "last")]);
            assert_eq!(bare, "{\"a\": 1}\n");
        }
    }
}
