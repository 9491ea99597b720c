//! Reads the body of an `RTS0` part. Offsets count from its start.

use super::schema::{
    Clause, Form, Key, PARAMETERS, RANGES, STATIC_SAMPLER, TABLE, UNKNOWN_PARAMETER, UNKNOWN_RANGE,
    Version,
};
use super::{MOST_RECORDS, Record, RootSignature};
use crate::model::{Claims, Diagnostic, Read, Reader, Span, Spanned, codes};

codes! {
    VERSION = "root-signature/unknown-version": "The root signature's version is not 1.0, 1.1 or 1.2.";
    pub(super) TOO_MANY = "root-signature/too-many-records": "The root signature has more parameters, ranges and samplers than are read.";
}

/// A count and an offset.
type Place = (Spanned<u32>, Spanned<u32>);

struct Tables {
    version: Version,
    origin: u32,
    claims: Claims,
    records_left: u32,
}

impl RootSignature {
    /// Reads the reader's region, and reports what breaks the rules.
    pub fn read(r: &mut Reader) -> Read<Self> {
        let (span, stated) = (r.remaining(), r.field::<u32>("Version")?);
        let known = Version::ALL.into_iter().find(|&version| version as u32 == stated.value);
        match known {
            Some(version) => {
                r.describe_last(|node| node.note = version.name().into());
                r.describe_group(|part| part.value = format!("version {}", version.name()).into());
            }
            None => {
                let message =
                    format!("`{}` is no known version, so it is read as 1.2", stated.value);
                r.report(Diagnostic::error(VERSION, stated.span, message));
            }
        }
        let version = known.unwrap_or(Version::V1_2);
        let origin = span.offset;
        let mut tables =
            Tables { version, origin, claims: Claims::default(), records_left: MOST_RECORDS };
        let parameters = place(r, ["Parameter count", "Offset of the parameters"], origin)?;
        let samplers = place(r, ["Static sampler count", "Offset of the static samplers"], origin)?;
        let flags = value(r, Key::RootFlags)?;
        tables.claims.claim(Span::between(origin, r.position()));
        let parameters = tables.parameters(r, parameters);
        let sampler = move |r: &mut Reader, _| {
            let record = Record::new(&STATIC_SAMPLER, Spanned::default(), r.bounds());
            fields(r, record, version)
        };
        let samplers =
            tables.list(r, "Static samplers", samplers, STATIC_SAMPLER.size(version), sampler);
        let signature =
            Self { version: stated.map(|_| version), flags, parameters, samplers, span };
        signature.check(&mut |problem| r.report(problem));
        Ok(signature)
    }
}

impl Tables {
    fn list<T>(
        &mut self,
        r: &mut Reader,
        label: &'static str,
        (count, first): Place,
        stride: u32,
        read: impl Fn(&mut Reader, u32) -> Read<T> + Send + Sync + 'static,
    ) -> Vec<T> {
        let taken = count.value.min(self.records_left);
        if taken < count.value {
            let message = format!("Only {MOST_RECORDS} parameters, ranges and samplers are read");
            r.report(Diagnostic::error(TOO_MANY, count.span, message));
        }
        if taken == 0 {
            return Vec::new();
        }
        let read = |r: &mut Reader| Ok(r.records(label, taken, stride, read));
        let what = format!("the {}", label.to_lowercase());
        let records =
            self.claims.follow(r, &what, first, (taken * stride).into(), read).unwrap_or_default();
        self.records_left -= records.len() as u32;
        records
    }

    fn parameters(&mut self, r: &mut Reader, place: Place) -> Vec<Record> {
        let origin = self.origin;
        let entry = move |r: &mut Reader, index| {
            let mut record = typed(r, &PARAMETERS, &UNKNOWN_PARAMETER)?;
            record.values[Key::Visibility as usize] = value(r, Key::Visibility)?;
            r.describe_group(|node| {
                (node.label, node.value) = (format!("[{index}]").into(), record.clause.name.into())
            });
            Ok((record, r.offset("Offset of the data", origin)?))
        };
        let entries = self.list(r, "Parameters", place, 12, entry);
        let complete = |(index, (record, data)): (usize, (Record, _))| {
            let mut stand_in = Record::new(&UNKNOWN_PARAMETER, record.code, record.span);
            stand_in.values = record.values;
            let Ok(mut record) = self.data(r, record, data, index) else { return stand_in };
            record.span = stand_in.span;
            record
        };
        entries.into_iter().enumerate().map(complete).collect()
    }

    fn data(
        &mut self,
        r: &mut Reader,
        mut record: Record,
        at: Spanned<u32>,
        index: usize,
    ) -> Read<Record> {
        let (version, origin, what) = (self.version, self.origin, "a parameter's data");
        let note = |r: &mut Reader| {
            r.describe_group(|node| node.note = format!("parameter {index}").into())
        };
        if *record.clause == UNKNOWN_PARAMETER {
            return Ok(record);
        } else if *record.clause != TABLE {
            return self.claims.follow(r, what, at, record.clause.size(version).into(), |r| {
                r.group("", |r| {
                    note(r);
                    fields(r, record, version)
                })
            });
        }
        let ranges = self.claims.follow(r, what, at, 8, |r| {
            r.group(TABLE.name, |r| {
                note(r);
                place(r, ["Range count", "Offset of the ranges"], origin)
            })
        })?;
        let range = move |r: &mut Reader, _| {
            let record = typed(r, &RANGES, &UNKNOWN_RANGE)?;
            fields(r, record, version)
        };
        record.ranges = self.list(r, "Ranges", ranges, 4 + UNKNOWN_RANGE.size(version), range);
        Ok(record)
    }
}

fn place(r: &mut Reader, [count, first]: [&'static str; 2], origin: u32) -> Read<Place> {
    Ok((r.field(count)?, r.offset(first, origin)?))
}

/// Starts a record that fills the region, with its type.
fn typed(r: &mut Reader, clauses: &'static [Clause], unknown: &'static Clause) -> Read<Record> {
    let code = r.field::<u32>("Type")?;
    let known = clauses.get(code.value as usize);
    known.inspect(|clause| r.describe_last(|node| node.value = clause.name.into()));
    Ok(Record::new(known.unwrap_or(unknown), code, r.bounds()))
}

fn fields(r: &mut Reader, mut record: Record, version: Version) -> Read<Record> {
    r.describe_group(|node| node.label = record.clause.name.into());
    for key in record.clause.keys(version) {
        record.values[key as usize] = value(r, key)?;
    }
    r.describe_group(|node| node.value = record.registers().into());
    Ok(record)
}

fn value(r: &mut Reader, key: Key) -> Read<Spanned<u32>> {
    let (label, form) = (key.attribute().label, key.attribute().form);
    if let Form::Flags(names) = form {
        return r.flags(label, names);
    }
    let field = r.field::<u32>(label)?;
    r.describe_last(|node| {
        let text = form.brief(field.value);
        if text != field.value.to_string() {
            node.value = text.into_owned().into();
        }
    });
    Ok(field)
}
