//! Compares perceptual hashes.
//!
//! A hash is a grid, one hexadecimal digit to a cell, of how the brightness changes from left to
//! right: 3 for no change, down to 0 and up to 6. A grid fine enough to see words is upset by any
//! crop, so two grids are laid over each other before they are compared.

/// The cells in a row of a hash.
pub const HASH_COLUMNS: usize = 64;
/// The rows of a hash.
pub const HASH_ROWS: usize = 24;
/// The most that a copy may have lost at each edge, in hundredths.
const MAX_CROP: u8 = 10;
/// A first fit that correlates less than this is not worth refining.
const HOPELESS: f32 = 0.3;

/// Rows of equal length.
struct Grid(Vec<Vec<f32>>);

/// What is cut from the start and from the end of one axis, in hundredths.
type Crop = (u8, u8);

/// From 0 for the same image to about 0.5 for unrelated ones. None if either is no hash.
pub(crate) fn distance(a: &str, b: &str) -> Option<f32> {
    let level = |hash: &str| hash.matches('3').count() * 5 > hash.len() * 2;
    let is_mostly_flat = level(a) || level(b);
    let (a, b) = (Grid::parse(a)?, Grid::parse(b)?);
    let alike = a.cropped_to(&b, is_mostly_flat).max(b.cropped_to(&a, is_mostly_flat));
    Some(((1.0 - alike) / 2.0).clamp(0.0, 1.0))
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Grid {
    /// Each row is blended with its neighbours, since a line of text may fall between two.
    fn parse(hash: &str) -> Option<Self> {
        let cells: Vec<f32> =
            hash.chars().map(|c| Some(c.to_digit(7)? as f32 - 3.0)).collect::<Option<_>>()?;
        let at = |index: Option<usize>| index.and_then(|index| cells.get(index)).copied().unwrap_or(0.0);
        let blend = |i: usize| 2.0 * cells[i] + at(i.checked_sub(HASH_COLUMNS)) + at(Some(i + HASH_COLUMNS));
        let row = |y: usize| (y * HASH_COLUMNS..(y + 1) * HASH_COLUMNS).map(blend).collect();
        (cells.len() == HASH_COLUMNS * HASH_ROWS).then(|| Self((0..HASH_ROWS).map(row).collect()))
    }

    fn transposed(&self) -> Self {
        Self((0..self.0[0].len()).map(|x| self.0.iter().map(|row| row[x]).collect()).collect())
    }

    /// The rows that the crop leaves, stretched to the same number.
    fn stretched(&self, (start, end): Crop) -> Self {
        let (count, start, end) = (self.0.len(), f32::from(start) / 100.0, f32::from(end) / 100.0);
        let row = |y: usize| {
            let place = (start * count as f32 + (y as f32 + 0.5) * (1.0 - start - end) - 0.5).max(0.0);
            let (above, below) = (place as usize, (place as usize + 1).min(count - 1));
            self.0[above].iter().zip(&self.0[below]).map(|(a, b)| a + (b - a) * place.fract()).collect()
        };
        Self((0..count).map(row).collect())
    }

    fn product(&self, other: &Self) -> f32 {
        self.0.iter().zip(&other.0).map(|(a, b)| dot(a, b)).sum()
    }

    /// The crop of the rows that best fits the other grid, and the correlation that it gives.
    fn best_crop(&self, other: &Self) -> (Crop, f32) {
        let energy = other.product(other);
        let crops = (0..=MAX_CROP).flat_map(|start| (0..=MAX_CROP).map(move |end| (start, end)));
        let fits = crops.map(|crop| {
            let part = self.stretched(crop);
            (crop, part.product(other) / (part.product(&part) * energy).sqrt().max(1.0))
        });
        fits.max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    }

    /// How well some crop of this grid correlates with the other.
    fn cropped_to(&self, other: &Self, is_mostly_flat: bool) -> f32 {
        let (columns, other_columns) = (self.transposed(), other.transposed());
        let refined = |down: Crop| {
            let (across, _) = self.stretched(down).transposed().best_crop(&other_columns);
            let narrowed = columns.stretched(across).transposed();
            let (down, alike) = narrowed.best_crop(other);
            (narrowed, down, alike)
        };
        let (_, down, alike) = refined((2, 2));
        if alike < HOPELESS {
            return alike;
        }
        let (narrowed, down, alike) = refined(down);
        // Screenshots of one site share their frame, so every busy part has to agree. A photograph
        // is still the same one with a caption across it.
        if is_mostly_flat { alike.min(narrowed.stretched(down).worst_band(other)) } else { alike }
    }

    /// The least agreement in any three rows that hold a tenth of the detail.
    fn worst_band(&self, other: &Self) -> f32 {
        let rows: Vec<_> =
            self.0.iter().zip(&other.0).map(|(a, b)| (dot(a, b), dot(a, a) + dot(b, b))).collect();
        let sum =
            |rows: &[(f32, f32)]| rows.iter().fold((0.0, 0.0), |sum, row| (sum.0 + row.0, sum.1 + row.1));
        let least = (sum(&rows).1 / 10.0).max(1.0);
        let busy = rows.windows(3).map(sum).filter(|band| band.1 >= least);
        busy.map(|(shared, energy)| 2.0 * shared / energy).fold(1.0, f32::min)
    }
}
