//! Rows as Parquet, in the encodings and the signed types of its first version, which every reader knows.

use std::{
    io::{self, Write},
    sync::Arc,
};

use bytes::Bytes;
use parquet::{
    basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel},
    column::writer::{ColumnCloseResult, ColumnWriter, get_column_writer, get_typed_column_writer_mut},
    data_type::{BoolType, ByteArray, ByteArrayType, Int32Type, Int64Type},
    errors::{ParquetError, Result},
    file::{
        properties::{EnabledStatistics, WriterProperties},
        writer::{SerializedFileWriter, SerializedPageWriter, TrackedWrite},
    },
    schema::types::{ColumnPath, SchemaDescriptor, Type as Node},
};

use crate::{
    codec::Codec,
    columns::{Field, Type, Values},
};

const ZSTD_LEVEL: i32 = 3;

pub struct Parquet {
    schema: SchemaDescriptor,
    properties: Arc<WriterProperties>,
}

fn node(field: &Field) -> Result<Node> {
    let leaf = |name, physical, logical, repetition| {
        Node::primitive_type_builder(name, physical).with_logical_type(logical).with_repetition(repetition).build()
    };
    let integer = |bit_width, is_signed| Some(LogicalType::Integer { bit_width, is_signed });
    let group = |name, repetition, child: Node| {
        Node::group_type_builder(name).with_repetition(repetition).with_fields(vec![child.into()])
    };
    match field.kind {
        Type::Text | Type::AnyText => {
            leaf(&field.name, Physical::BYTE_ARRAY, Some(LogicalType::String), Repetition::REQUIRED)
        }
        Type::Count => leaf(&field.name, Physical::INT32, None, Repetition::REQUIRED),
        Type::Id => leaf(&field.name, Physical::INT64, None, Repetition::REQUIRED),
        Type::Distance => leaf(&field.name, Physical::INT32, integer(16, true), Repetition::OPTIONAL),
        Type::Flag => leaf(&field.name, Physical::BOOLEAN, None, Repetition::REQUIRED),
        Type::Faces => {
            let element = leaf("element", Physical::INT32, None, Repetition::REQUIRED)?;
            let list = group("list", Repetition::REPEATED, element).build()?;
            group(&field.name, Repetition::REQUIRED, list).with_logical_type(Some(LogicalType::List)).build()
        }
    }
}

impl Parquet {
    pub fn new(fields: &[Field]) -> io::Result<Self> {
        let mut properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::try_new(ZSTD_LEVEL)?))
            .set_statistics_enabled(EnabledStatistics::Chunk)
            .set_data_page_row_count_limit(usize::MAX);
        // A dictionary is no use where nearly every value is new.
        let is_mostly_new =
            |field: &&Field| matches!(field.kind, Type::Text | Type::AnyText | Type::Id) || field.name == "rank";
        for field in fields.iter().filter(is_mostly_new) {
            properties = properties.set_column_dictionary_enabled(ColumnPath::new(vec![field.name.clone()]), false);
        }
        let nodes = fields.iter().map(|field| node(field).map(Arc::new)).collect::<Result<_>>()?;
        let root = Node::group_type_builder("schema").with_fields(nodes).build()?;
        Ok(Self { schema: SchemaDescriptor::new(root.into()), properties: properties.build().into() })
    }

    fn column(&self, place: usize, values: Values) -> Result<(Bytes, ColumnCloseResult)> {
        let mut sink = TrackedWrite::new(Vec::new());
        let pages = Box::new(SerializedPageWriter::new(&mut sink));
        let mut writer = get_column_writer(self.schema.column(place), self.properties.clone(), pages);
        write(&mut writer, values)?;
        let closed = writer.close()?;
        Ok((sink.into_inner()?.into(), closed))
    }
}

fn write(writer: &mut ColumnWriter, values: Values) -> Result<usize> {
    let mut integers = |values: &[i32], defined: Option<&[i16]>, repeated: Option<&[i16]>| {
        get_typed_column_writer_mut::<Int32Type>(writer).write_batch(values, defined, repeated)
    };
    match values {
        Values::Counts(counts) => integers(&counts.into_iter().map(u32::cast_signed).collect::<Vec<_>>(), None, None),
        Values::Distances(distances) => {
            let defined: Vec<i16> = distances.iter().map(|distance| distance.is_some().into()).collect();
            integers(&distances.into_iter().flatten().map(i32::from).collect::<Vec<_>>(), Some(&defined), None)
        }
        Values::Faces(cubes) => {
            let words: Vec<i32> = cubes.as_flattened().iter().map(|word| word.cast_signed()).collect();
            // Parquet's repetition level is 0 where a row's list starts, and 1 where it goes on.
            integers(&words, Some(&vec![1; words.len()]), Some(&[0, 1, 1, 1, 1, 1].repeat(cubes.len())))
        }
        Values::Ids(ids) => {
            let ids: Vec<i64> = ids.into_iter().map(u64::cast_signed).collect();
            get_typed_column_writer_mut::<Int64Type>(writer).write_batch(&ids, None, None)
        }
        Values::Flags(flags) => get_typed_column_writer_mut::<BoolType>(writer).write_batch(&flags, None, None),
        Values::Text { bytes, ends } => {
            let bytes = Bytes::from(bytes);
            let starts = [0].into_iter().chain(ends.iter().copied());
            let texts: Vec<ByteArray> = starts.zip(&ends).map(|(start, &end)| bytes.slice(start..end).into()).collect();
            get_typed_column_writer_mut::<ByteArrayType>(writer).write_batch(&texts, None, None)
        }
    }
}

impl Codec for Parquet {
    type Group = Vec<(Bytes, ColumnCloseResult)>;
    type File<W: Write + Send> = SerializedFileWriter<W>;

    fn encode(&self, values: Vec<Values>) -> io::Result<Self::Group> {
        Ok(values.into_iter().enumerate().map(|(place, values)| self.column(place, values)).collect::<Result<_>>()?)
    }

    fn start<W: Write + Send>(&self, out: W) -> io::Result<Self::File<W>> {
        Ok(SerializedFileWriter::new(out, self.schema.root_schema_ptr(), self.properties.clone())?)
    }

    fn append<W: Write + Send>(&self, file: &mut Self::File<W>, group: Self::Group) -> io::Result<()> {
        let append = || {
            let mut rows = file.next_row_group()?;
            for (bytes, closed) in group {
                rows.append_column(&bytes, closed)?;
            }
            rows.close().map(drop)
        };
        append().map_err(cause)
    }

    fn finish<W: Write + Send>(&self, file: Self::File<W>) -> io::Result<W> {
        file.into_inner().map_err(cause)
    }
}

/// The system's own error where there is one, so that a full disk is reported as such.
fn cause(error: ParquetError) -> io::Error {
    match error {
        ParquetError::External(inner) => inner.downcast().map_or_else(io::Error::other, |error| *error),
        other => other.into(),
    }
}
