//! The built-in fonts, and the machine's own for the scripts that they lack.

use std::sync::LazyLock;

use fontdb::{Database, Style, Weight};
use parking_lot::Mutex;
use rustybuzz::{Face, ttf_parser};

/// A font that stays loaded for good. Two are equal if they are the same one.
pub struct Font {
    pub data: &'static [u8],
    pub index: u32,
    pub face: Face<'static>,
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Font {
    fn new(data: &'static [u8], index: u32) -> Option<Self> {
        Some(Self { data, index, face: Face::from_slice(data, index)? })
    }

    pub fn has(&self, c: char) -> bool {
        self.face.glyph_index(c).is_some()
    }

    /// The size of its units, at a size of 1.
    pub fn unit(&self) -> f32 {
        1.0 / self.face.units_per_em() as f32
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Family {
    Serif,
    Sans,
}

static BUILT_IN: LazyLock<[Font; 5]> = LazyLock::new(|| {
    let files: [&[u8]; 5] = [
        include_bytes!("../../fonts/Literata-Regular.ttf"),
        include_bytes!("../../fonts/Literata-SemiBold.ttf"),
        include_bytes!("../../fonts/Inter-Regular.ttf"),
        include_bytes!("../../fonts/Inter-SemiBold.ttf"),
        include_bytes!("../../fonts/NotoEmoji-Regular.ttf"),
    ];
    files.map(|data| Font::new(data, 0).expect("the built-in fonts are valid"))
});

static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

static BORROWED: Mutex<Vec<&'static Font>> = Mutex::new(Vec::new());

pub fn built_in(family: Family, strong: bool) -> &'static Font {
    &BUILT_IN[family as usize * 2 + usize::from(strong)]
}

/// A font for the character among those that are loaded.
pub fn loaded(c: char) -> Option<&'static Font> {
    let borrowed = || BORROWED.lock().iter().copied().find(|font| font.has(c));
    BUILT_IN.iter().find(|font| font.has(c)).or_else(borrowed)
}

/// Looks through the machine's fonts for one with an outline of the character, and loads it.
pub fn borrow(c: char) -> Option<&'static Font> {
    let mut faces: Vec<_> = INSTALLED.faces().collect();
    faces.sort_by_key(|face| {
        (face.style != Style::Normal, face.weight != Weight::NORMAL, face.monospaced, &face.post_script_name)
    });
    let load = |data: &[u8], index| {
        let face = ttf_parser::Face::parse(data, index).ok()?;
        let glyph = face.glyph_index(c).filter(|glyph| !face.is_color_glyph(*glyph))?;
        face.glyph_bounding_box(glyph)
            .filter(|_| face.is_outline_embedding_allowed() || face.tables().os2.is_none())?;
        Font::new(data.to_vec().leak(), index)
    };
    let font = faces.iter().find_map(|face| INSTALLED.with_face_data(face.id, load)?)?;
    let font: &'static Font = Box::leak(font.into());
    BORROWED.lock().push(font);
    Some(font)
}
