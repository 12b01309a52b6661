//! Tensors from a safetensors file, checked for shape and widened to `f32`.
//!
//! The file is read and not mapped: the pages of a mapped table would stay in the process's memory, and
//! their number would grow with every new word.

use std::{
    fs::File,
    io::{self, Read, Seek, SeekFrom},
    ops::Range,
    path::Path,
    sync::Arc,
};

use parking_lot::Mutex;
use safetensors::{Dtype, tensor::Metadata};

use super::ops::vectorized;
use crate::Flaw;

/// A large matrix is read this many rows at a time, so that they stay in the processor's cache.
pub const ROWS_A_READ: usize = 16;
/// The format's own limit.
const MAX_HEADER_BYTES: u64 = 100_000_000;

/// An open weights file.
pub struct Weights {
    file: Arc<Mutex<File>>,
    data_start: usize,
    index: Metadata,
}

/// A matrix that stays in the file.
pub struct Table {
    file: Arc<Mutex<File>>,
    start: usize,
    rows: usize,
    row_bytes: usize,
    format: Format,
}

#[derive(Clone, Copy)]
enum Format {
    Single,
    Half,
    Brain,
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self, Flaw> {
        let mut file = File::open(path).map_err(unreadable)?;
        let size = file.metadata().map_err(unreadable)?.len();
        let mut length = [0; size_of::<u64>()];
        file.read_exact(&mut length).map_err(unreadable)?;
        let mut header = Vec::new();
        let wanted = u64::from_le_bytes(length).min(MAX_HEADER_BYTES);
        (&file).take(wanted).read_to_end(&mut header).map_err(unreadable)?;
        let index: Metadata = serde_json::from_slice(&header)
            .map_err(|error| format!("model.safetensors is damaged ({error})"))?;
        let data_start = length.len() + header.len();
        if data_start.saturating_add(index.data_len()) as u64 != size {
            return Err("model.safetensors is damaged (its size is not what its header says)".to_owned());
        }
        Ok(Self { file: Arc::new(Mutex::new(file)), data_start, index })
    }

    pub fn has(&self, name: &str) -> bool {
        self.index.info(name).is_some()
    }

    pub fn tensor(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, Flaw> {
        let table = self.locate(name, shape)?;
        table.rows(0..table.rows)
    }

    pub fn table(&self, name: &str, rows: usize, width: usize) -> Result<Table, Flaw> {
        self.locate(name, &[rows, width])
    }

    fn locate(&self, name: &str, shape: &[usize]) -> Result<Table, Flaw> {
        let info = self.index.info(name).ok_or_else(|| format!("its weights lack `{name}`"))?;
        if info.shape != shape {
            return Err(format!(
                "`{name}` has the shape {:?}, but config.json implies {shape:?}",
                info.shape
            ));
        }
        let format = match info.dtype {
            Dtype::F32 => Format::Single,
            Dtype::F16 => Format::Half,
            Dtype::BF16 => Format::Brain,
            other => return Err(format!("`{name}` is stored as {other:?}, and not as F32, F16 or BF16")),
        };
        let (start, end) = info.data_offsets;
        let rows = shape.first().copied().unwrap_or(1);
        let row_bytes = (end - start) / rows.max(1);
        Ok(Table { file: self.file.clone(), start: self.data_start + start, rows, row_bytes, format })
    }
}

impl Table {
    pub fn row(&self, row: usize) -> Result<Vec<f32>, Flaw> {
        self.rows(row..row + 1)
    }

    pub fn rows(&self, rows: Range<usize>) -> Result<Vec<f32>, Flaw> {
        if rows.end > self.rows {
            return Err("tokenizer.json gives a token that the weights do not know".to_owned());
        }
        let mut bytes = vec![0; rows.len() * self.row_bytes];
        let start = SeekFrom::Start((self.start + rows.start * self.row_bytes) as u64);
        {
            let mut file = self.file.lock();
            file.seek(start).and_then(|_| file.read_exact(&mut bytes)).map_err(unreadable)?;
        }
        Ok(self.format.widen(&bytes))
    }
}

fn unreadable(error: io::Error) -> Flaw {
    format!("model.safetensors cannot be read ({error})")
}

impl Format {
    /// Goes through bytes, because the format does not promise that a tensor is aligned.
    fn widen(self, bytes: &[u8]) -> Vec<f32> {
        let halves = bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
        match self {
            Self::Single => bytes.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four)).collect(),
            Self::Brain => halves.map(|bits| f32::from_bits(u32::from(bits) << 16)).collect(),
            Self::Half => {
                let mut wide = vec![0.0; halves.len()];
                vectorized(
                    #[inline(always)]
                    || {
                        for (wide, bits) in wide.iter_mut().zip(halves) {
                            *wide = from_half(bits);
                        }
                    },
                );
                wide
            }
        }
    }
}

/// Written out so that a loop over it compiles to vector code in every profile.
#[inline(always)]
fn from_half(bits: u16) -> f32 {
    let magnitude = i32::from(bits & 0x7fff);
    let subnormal = (magnitude as f32 / (1 << 24) as f32).to_bits();
    let bias = if magnitude < 0x7c00 { 127 - 15 } else { 255 - 31 };
    let normal = ((magnitude << 13) + (bias << 23)).cast_unsigned();
    f32::from_bits(u32::from(bits & 0x8000) << 16 | if magnitude < 0x400 { subnormal } else { normal })
}

#[cfg(test)]
mod tests {
    use super::{Format, from_half};

    #[test]
    fn every_half_widens_as_in_the_library() {
        for bits in 0..=u16::MAX {
            let (found, expected) = (from_half(bits), rten_simd::f16::from_bits(bits).to_f32());
            assert!(found.to_bits() == expected.to_bits() || found.is_nan() && expected.is_nan(), "{bits}");
        }
    }

    #[test]
    fn every_precision_widens_exactly() {
        assert_eq!(Format::Single.widen(&[0, 0, 0xc0, 0x3f, 0, 0, 0, 0xc0]), [1.5, -2.0]);
        assert_eq!(Format::Brain.widen(&[0xc0, 0x3f, 0, 0xc0]), [1.5, -2.0]);
        assert_eq!(Format::Half.widen(&[0, 0x3e, 0, 0xc0, 1, 0]), [1.5, -2.0, 1.0 / 16_777_216.0]);
    }
}
