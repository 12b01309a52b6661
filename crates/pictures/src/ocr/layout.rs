//! Tesseract's table of words, sifted for noise and set as paragraphs.

/// A word with this confidence, out of 100, is seldom noise.
const SURE: f32 = 75.0;
/// One with less than this is often misread.
const DOUBTFUL: f32 = 50.0;

struct Word {
    text: String,
    confidence: f32,
    width: u32,
}

impl Word {
    fn letters(&self) -> usize {
        self.text.chars().filter(|c| c.is_alphanumeric()).count()
    }
}

struct Line {
    /// Tesseract's block and paragraph.
    paragraph: (u32, u32),
    left: u32,
    top: u32,
    width: u32,
    height: u32,
    words: Vec<Word>,
}

impl Line {
    /// Lines are kept or dropped whole, since a sentence without one word may say the opposite.
    fn is_noise(&self) -> bool {
        let is_sure = |word: &Word| word.confidence >= SURE && word.letters() >= 2;
        let letters: usize = self.words.iter().map(Word::letters).sum();
        let is_speck = letters == 1 && confidence(self.words.iter()) < 0.9;
        letters == 0
            || is_speck
            || (confidence(self.words.iter()) < 0.6 && !(letters >= 12 && self.words.iter().any(is_sure)))
    }

    fn is_sideways(&self) -> bool {
        self.height > 2 * self.width
    }

    /// Whether `next` carries on this line's paragraph, whose longest line is `measure` wide.
    fn runs_into(&self, next: &Self, measure: u32) -> bool {
        let (Some(last), Some(first)) = (self.words.last(), next.words.first()) else { return false };
        let is_lower = first.text.starts_with(char::is_lowercase);
        let height = self.height.max(next.height);
        let is_below = next.left < self.left + self.width
            && self.left < next.left + next.width
            && (self.top..self.top + self.height + height * 5 / 4).contains(&next.top);
        let is_shouted = |line: &Self| !line.words.iter().any(|word| word.text.contains(char::is_lowercase));
        let is_open = !last.text.ends_with(['.', '!', '?', ':']);
        // A line that stops though the next word would have fitted is a heading, a name or an item.
        let is_full = self.width + first.width + height > measure.max(next.width) * 9 / 10;
        if self.paragraph == next.paragraph {
            is_lower || is_full || (is_open && is_shouted(self) && is_shouted(next))
        } else {
            let is_broken_word = is_lower && last.text.ends_with('-') && last.letters() > 0;
            let is_like = self.height.min(next.height) * 3 >= height * 2 && self.words.len() > 2;
            let goes_on = is_lower || (is_like && is_full && !first.text.starts_with(['@', '#', '•', '-']));
            let opens_column = next.top + 3 * height < self.top && next.left > self.left + self.width;
            is_broken_word
                || (opens_column && is_open && is_like && is_full && next.words.len() > 3)
                || (is_below && is_open && (goes_on || (is_shouted(self) && is_shouted(next))))
        }
    }
}

/// From 0 to 1, averaged over the letters.
fn confidence<'a>(words: impl Iterator<Item = &'a Word>) -> f32 {
    let weighed = words.map(|word| (word.confidence * word.letters() as f32, word.letters() as f32));
    let (sum, letters) = weighed.fold((0.0, 0.0), |all, one| (all.0 + one.0, all.1 + one.1));
    sum / letters.max(1.0) / 100.0
}

/// The lines of one page or more.
#[derive(Default)]
pub(super) struct Reading {
    pages: Vec<Vec<Line>>,
    /// The letters in lines that were dropped.
    noise: usize,
    /// Whether one of those was long enough to be a line of text.
    has_gaps: bool,
}

impl Reading {
    pub fn parse(table: &str) -> Self {
        let mut lines: Vec<Line> = Vec::new();
        for row in table.lines() {
            let cells: Vec<&str> = row.splitn(12, '\t').collect();
            let [level, _, block, paragraph, _, _, left, top, width, height, sure, text] = cells[..] else {
                continue;
            };
            let [block, paragraph, left, top, width, height] = [block, paragraph, left, top, width, height]
                .map(|cell| cell.parse::<u16>().map_or(0, u32::from));
            match (level, lines.last_mut()) {
                ("4", _) => lines.push(Line {
                    paragraph: (block, paragraph),
                    left,
                    top,
                    width,
                    height,
                    words: Vec::new(),
                }),
                ("5", Some(line)) if !text.trim().is_empty() => {
                    line.words.push(Word {
                        text: text.trim().to_owned(),
                        confidence: sure.parse().unwrap_or(0.0),
                        width,
                    });
                }
                _ => {}
            }
        }
        let (noise, lines): (Vec<_>, Vec<_>) = lines.into_iter().partition(Line::is_noise);
        let lost = || noise.iter().map(|line| line.words.iter().map(Word::letters).sum::<usize>());
        Self { pages: vec![lines], noise: lost().sum(), has_gaps: lost().any(|letters| letters >= 12) }
    }

    pub fn append(&mut self, other: Self) {
        self.pages.extend(other.pages);
        self.noise += other.noise;
        self.has_gaps |= other.has_gaps;
    }

    fn words(&self) -> impl Iterator<Item = &Word> {
        self.pages.iter().flatten().flat_map(|line| &line.words)
    }

    pub fn is_empty(&self) -> bool {
        self.words().next().is_none()
    }

    pub fn has_gaps(&self) -> bool {
        self.has_gaps
    }

    pub fn confidence(&self) -> f32 {
        confidence(self.words())
    }

    /// The letters in words that are surely words. Texture and upturned text yield only short ones.
    pub fn score(&self) -> usize {
        // Tesseract reads some sideways text, but the order of its lines is then not to be trusted.
        let level =
            self.pages.iter().flatten().filter(|line| !line.is_sideways()).flat_map(|line| &line.words);
        level.filter(|word| word.confidence >= SURE).map(Word::letters).filter(|&letters| letters >= 3).sum()
    }

    fn sure_share(&self) -> f32 {
        self.score() as f32 / (self.words().map(Word::letters).sum::<usize>() + self.noise).max(1) as f32
    }

    /// Whether it is more than what a photograph yields by chance.
    pub fn is_text(&self) -> bool {
        let is_one_clear_word = self.score() >= 4 && self.sure_share() == 1.0 && self.confidence() >= 0.9;
        is_one_clear_word
            || self.score() >= 20
            || (self.score() >= 7 && self.sure_share() >= 0.25)
            || self.is_good()
    }

    /// Whether it is a page of text, if not a clean one.
    pub fn is_fair(&self) -> bool {
        self.score() >= 100 && self.sure_share() >= 0.45
    }

    /// Whether another attempt is unlikely to do better.
    pub fn is_good(&self) -> bool {
        self.score() >= 5 && self.sure_share() >= 0.6 && self.confidence() >= 0.85
    }

    /// In quotation marks, figures first.
    pub fn doubtful_words(&self) -> Vec<String> {
        let is_figure = |word: &Word| word.text.contains(|c: char| c.is_ascii_digit());
        let is_doubtful = |word: &&Word| {
            if is_figure(word) {
                word.confidence < SURE
            } else {
                word.confidence < DOUBTFUL && word.letters() > 1
            }
        };
        let mut words: Vec<&Word> = self.words().filter(is_doubtful).collect();
        words.sort_by_key(|word| !is_figure(word));
        words.iter().map(|word| format!("\"{}\"", word.text)).collect()
    }

    pub fn text(&self) -> String {
        let bare = |word: &str| word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase();
        let compounds: Vec<String> =
            self.words().map(|word| bare(&word.text)).filter(|word| word.contains('-')).collect();
        let mut paragraphs: Vec<Vec<String>> = Vec::new();
        for lines in &self.pages {
            for (index, line) in lines.iter().enumerate() {
                let mut words = line.words.iter().map(|word| word.text.clone());
                let runs_on = lines[..index].last().is_some_and(|previous| {
                    let fellows = lines.iter().filter(|other| other.paragraph == previous.paragraph);
                    previous.runs_into(line, fellows.map(|other| other.width).max().unwrap_or(0))
                });
                let Some(paragraph) = paragraphs.last_mut().filter(|_| runs_on) else {
                    paragraphs.push(words.collect());
                    continue;
                };
                if let Some(head) = paragraph.last_mut()
                    && let Some(stem) =
                        head.strip_suffix('-').filter(|stem| stem.ends_with(char::is_alphanumeric))
                    && let Some(tail) = words.next()
                {
                    let is_compound =
                        stem.contains('-') || compounds.contains(&bare(&format!("{head}{tail}")));
                    let is_one_case = match tail.starts_with(char::is_lowercase) {
                        true => stem.ends_with(char::is_alphabetic),
                        false => {
                            stem.ends_with(char::is_uppercase) && tail.chars().take(2).all(char::is_uppercase)
                        }
                    };
                    *head = if is_one_case && !is_compound {
                        format!("{stem}{tail}")
                    } else {
                        format!("{head}{tail}")
                    };
                }
                paragraph.extend(words);
            }
        }
        paragraphs.iter_mut().for_each(|words| mend_pronouns(words));
        paragraphs.iter().map(|words| words.join(" ")).collect::<Vec<_>>().join("\n\n")
    }
}

/// In type without serifs, the word "I" is read as a bar.
fn mend_pronouns(words: &mut [String]) {
    for index in 1..words.len() {
        if words[index - 1] == "|" && words[index].starts_with(char::is_lowercase) {
            words[index - 1] = "I".into();
        }
    }
}
