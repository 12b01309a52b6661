//! Tensors from a safetensors file, checked for shape and widened to `f32`.

use std::{fs::File, ops::Range, path::Path, sync::Arc};

use memmap2::Mmap;
use rten_simd::{SimdOp, f16};
use rten_vecmath::{ExtendInit, F16ToF32};
use safetensors::{Dtype, SafeTensors, tensor::Metadata};

use crate::Flaw;

/// An open weights file.
pub struct Weights {
    /// For tensors that are copied. Dropping it gives back the pages that the copying touched.
    passing: Mmap,
    /// For tables, of which a text touches a few rows.
    lasting: Arc<Mmap>,
    data_start: usize,
    index: Metadata,
}

/// A matrix that stays in the file.
pub struct Table {
    file: Arc<Mmap>,
    bytes: Range<usize>,
    row_bytes: usize,
    precision: Precision,
}

#[derive(Clone, Copy)]
enum Precision {
    Single,
    Half,
    Brain,
}

impl Weights {
    pub fn open(path: &Path) -> Result<Self, Flaw> {
        let unreadable = |error| format!("model.safetensors cannot be read ({error})");
        let file = File::open(path).map_err(unreadable)?;
        #[expect(unsafe_code, reason = "the cache replaces a file by renaming, and never writes into it")]
        let map = || unsafe { Mmap::map(&file) }.map_err(unreadable);
        let (passing, lasting) = (map()?, Arc::new(map()?));
        let (header, index) = SafeTensors::read_metadata(&passing)
            .map_err(|error| format!("model.safetensors is damaged ({error})"))?;
        Ok(Self { passing, lasting, data_start: size_of::<u64>() + header, index })
    }

    pub fn has(&self, name: &str) -> bool {
        self.index.info(name).is_some()
    }

    pub fn tensor(&self, name: &str, shape: &[usize]) -> Result<Vec<f32>, Flaw> {
        let (bytes, precision) = self.locate(name, shape)?;
        Ok(precision.widen(&self.passing[bytes]))
    }

    pub fn table(&self, name: &str, rows: usize, width: usize) -> Result<Table, Flaw> {
        let (bytes, precision) = self.locate(name, &[rows, width])?;
        Ok(Table { file: self.lasting.clone(), row_bytes: bytes.len() / rows.max(1), bytes, precision })
    }

    fn locate(&self, name: &str, shape: &[usize]) -> Result<(Range<usize>, Precision), Flaw> {
        let info = self.index.info(name).ok_or_else(|| format!("its weights lack `{name}`"))?;
        if info.shape != shape {
            return Err(format!(
                "`{name}` has the shape {:?}, but config.json implies {shape:?}",
                info.shape
            ));
        }
        let precision = match info.dtype {
            Dtype::F32 => Precision::Single,
            Dtype::F16 => Precision::Half,
            Dtype::BF16 => Precision::Brain,
            other => return Err(format!("`{name}` is stored as {other:?}, and not as F32, F16 or BF16")),
        };
        let (start, end) = info.data_offsets;
        Ok((self.data_start + start..self.data_start + end, precision))
    }
}

impl Table {
    pub fn row(&self, row: usize) -> Result<Vec<f32>, Flaw> {
        let bytes = self.file[self.bytes.clone()].get(row * self.row_bytes..(row + 1) * self.row_bytes);
        let bytes = bytes.ok_or("tokenizer.json gives a token that the weights do not know")?;
        Ok(self.precision.widen(bytes))
    }
}

impl Precision {
    /// Goes through bytes, because the format does not promise that a tensor is aligned.
    fn widen(self, bytes: &[u8]) -> Vec<f32> {
        let halves = bytes.as_chunks().0.iter().map(|&pair| u16::from_le_bytes(pair));
        match self {
            Self::Single => bytes.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four)).collect(),
            Self::Brain => halves.map(|bits| f32::from_bits(u32::from(bits) << 16)).collect(),
            Self::Half => {
                let narrow: Vec<f16> = halves.map(f16::from_bits).collect();
                let mut wide = Vec::with_capacity(narrow.len());
                wide.extend_init(|room| F16ToF32::new(&narrow, &mut room[..narrow.len()]).dispatch());
                wide
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Precision;

    #[test]
    fn every_precision_widens_exactly() {
        assert_eq!(Precision::Single.widen(&[0, 0, 0xc0, 0x3f, 0, 0, 0, 0xc0]), [1.5, -2.0]);
        assert_eq!(Precision::Brain.widen(&[0xc0, 0x3f, 0, 0xc0]), [1.5, -2.0]);
        assert_eq!(Precision::Half.widen(&[0, 0x3e, 0, 0xc0, 1, 0]), [1.5, -2.0, 1.0 / 16_777_216.0]);
    }
}
