//! A cluster of an archive: many entries, compressed together.
//!
//! The `zim` crate unpacks a cluster whatever its size, so that step is taken here, under a limit.

use std::{borrow::Cow, io::Read};

use assize_record::Result;
use zim::{Compression, Zim};

use super::damaged;
use crate::guard;

/// Writers aim at 2 MB.
const MAX_BYTES: u64 = 256 << 20;

pub(super) struct Cluster<'a> {
    /// A table of offsets, then the entries.
    data: Cow<'a, [u8]>,
    /// The bytes of one offset.
    width: usize,
}

impl<'a> Cluster<'a> {
    pub(super) fn read(zim: &'a Zim, number: u32, name: &str) -> Result<Self> {
        let failed = |error: zim::Error| damaged(name, error);
        // This also proves that the cluster exists and ends after it starts.
        let compression = zim.get_cluster(number).map_err(failed)?.compression();
        let start_of = |number: u32| match number == zim.header.cluster_count {
            true => Ok(zim.header.checksum_pos),
            false => (zim.store.slice(zim.header.cluster_ptr_pos + u64::from(number) * 8, 8))
                .map(|bytes| little_endian(&bytes)),
        };
        let (start, end) = (start_of(number).map_err(failed)?, start_of(number + 1).map_err(failed)?);
        let width = if zim.store.slice(start, 1).map_err(failed)?[0] & 0x10 == 0 { 4 } else { 8 };
        let packed = zim.store.reader(start + 1, end);
        let unpacker: Box<dyn Read + '_> = match compression {
            Compression::None => {
                return Ok(Self {
                    data: zim.store.slice(start + 1, end - start - 1).map_err(failed)?,
                    width,
                });
            }
            Compression::Lzma2 => Box::new(xz2::read::XzDecoder::new(packed)),
            Compression::Zstd => {
                Box::new(zstd::Decoder::new(packed).map_err(|error| damaged(name, error))?.single_frame())
            }
        };
        let mut data = Vec::new();
        unpacker.take(MAX_BYTES + 1).read_to_end(&mut data).map_err(|error| damaged(name, error))?;
        if data.len() as u64 > MAX_BYTES {
            let excess = format!("has a cluster that unpacks to more than {} MB", MAX_BYTES >> 20);
            return Err(guard::past_limit(name, &excess));
        }
        Ok(Self { data: data.into(), width })
    }

    pub(super) fn entry(&self, number: u32) -> Option<&[u8]> {
        let offset = |index: usize| {
            let bytes = self.data.get(index.checked_mul(self.width)?..)?.get(..self.width)?;
            usize::try_from(little_endian(bytes)).ok()
        };
        let number = number as usize;
        // The first offset is also the length of the table.
        (number + 1 < offset(0)? / self.width).then(|| self.data.get(offset(number)?..offset(number + 1)?))?
    }
}

fn little_endian(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |number, &byte| (number << 8) | u64::from(byte))
}
