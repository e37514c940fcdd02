//! The `.slc` form.

use encoding_rs::Encoding;
use puzzle::Problem;
use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::Event;
use quick_xml::{Reader, XmlVersion};

use super::Found;

/// The encoding that the file declares, if it is XML and does.
pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let Ok(Event::Decl(declaration)) = Reader::from_reader(bytes).read_event() else { return None };
    Encoding::for_label(declaration.encoding()?.ok()?.as_bytes())
}

pub fn read(text: &str) -> Result<(Option<String>, Vec<Found>), Problem> {
    let (mut reader, bytes) = (Reader::from_str(text), text.as_bytes());
    let (mut title, mut levels, mut content) = (None, Vec::<Found>::new(), String::new());
    let (mut line, mut counted, mut depth) = (1, 0, 0);
    reader.config_mut().expand_empty_elements = true;
    loop {
        let event = reader.read_event();
        let read = (reader.buffer_position() as usize).clamp(counted, bytes.len());
        line += bytes[std::mem::replace(&mut counted, read)..read]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count();
        let fault = |cause: &dyn std::fmt::Display| Problem::new(format!("line {line}"), cause);
        match event.map_err(|error| fault(&error))? {
            Event::Start(tag) => {
                (depth, content) = (depth + 1, String::new());
                if tag.local_name().as_ref() == "Level" {
                    let id = tag.try_get_attribute("Id").map_err(|error| fault(&error))?;
                    let id = id
                        .map(|id| id.normalized_value(XmlVersion::default()))
                        .transpose()
                        .map_err(|error| fault(&error))?;
                    levels.push(Found { title: id.map(Into::into), ..Found::default() });
                }
            }
            Event::Text(part) => content += &part,
            Event::CData(part) => content += &part,
            Event::GeneralRef(name) => {
                content.extend(name.resolve_char_ref().map_err(|error| fault(&error))?);
                content.extend(resolve_predefined_entity(&name));
            }
            Event::End(tag) => {
                depth -= 1;
                match (tag.local_name().as_ref(), levels.last_mut()) {
                    ("Title", None) => title = Some(content.trim().to_owned()),
                    ("L", Some(level)) => level.rows.push((line, std::mem::take(&mut content))),
                    ("Level", Some(level)) if level.rows.is_empty() => {
                        level.rows.push((line, String::new()))
                    }
                    _ => {}
                }
            }
            Event::Eof if depth > 0 => return Err(fault(&"the file ends too soon")),
            Event::Eof => return Ok((title, levels)),
            _ => {}
        }
    }
}
