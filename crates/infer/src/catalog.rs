//! The default models, each pinned to a revision and to the content of its files.

use assize_record::Language;

pub struct Pinned {
    pub name: &'static str,
    pub commit: &'static str,
    languages: &'static str,
    /// The size and the hub's digest of each of [`crate::FILES`].
    pub files: [(u64, &'static str); 3],
}

pub const RERANKER: Pinned = Pinned {
    name: "cross-encoder/ms-marco-MiniLM-L6-v2",
    commit: "233902d25c440f23af6f7d6e94d2946bac0bee0a",
    languages: "en",
    files: [
        (794, "88bc4f74b33a2073abc9a66cb532b889448ac3ed"),
        (711_396, "688882a79f44442ddc1f60d70334a7ff5df0fb47"),
        (90_870_598, "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae"),
    ],
};

pub const MULTILINGUAL_RERANKER: Pinned = Pinned {
    name: "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    commit: "1427fd652930e4ba29e8149678df786c240d8825",
    languages: "en it ar de es fr hi id ja nl pt ru vi zh",
    files: [
        (891, "43ac97f1bef372d4f1d30a32f9a84baffcf6575d"),
        (17_082_660, "62c24cdc13d4c9952d63718d6c9fa4c287974249e16b7ade6d5a85e7bbb75626"),
        (470_592_698, "5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4"),
    ],
};

pub const EMBEDDER: Pinned = Pinned {
    name: "sentence-transformers/all-MiniLM-L6-v2",
    commit: "1110a243fdf4706b3f48f1d95db1a4f5529b4d41",
    languages: "en",
    files: [
        (612, "72b987fd805cfa2b58c4c8c952b274a11bfd5a00"),
        (466_247, "cb202bfe2e3c98645018a6d12f182a434c9d3e02"),
        (90_868_376, "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db"),
    ],
};

/// The first of a language reads every passage, so it must be quick. The jury is seated in this order.
pub const READERS: [Pinned; 5] = [
    Pinned {
        name: "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
        commit: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
        languages: "en",
        files: [
            (1_090, "f5ae94167b1efbea3338ba93860abddc9f0de5f3"),
            (8_656_646, "f9bbf3fa0b51e2c1d9c2bf284e3de29c542720c7"),
            (368_877_646, "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707"),
        ],
    },
    Pinned {
        name: "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
        commit: "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
        languages: "en",
        files: [
            (1_056, "4132f0331b3d94b85de11ade18e48e0dae07d2d2"),
            (8_648_889, "08e1fd9af8a65c4ab19cb0b3f6e1a83ee911f8fb"),
            (870_182_606, "c03cd208bf920b4fbbb182a0535859a566e8acc3477d2b536bf87b769978524b"),
        ],
    },
    Pinned {
        name: "cross-encoder/nli-deberta-v3-small",
        commit: "fa2804872c3b4bd748f38c0185cc85775361e735",
        languages: "en",
        files: [
            (1_052, "69a0f734d3ab525dc1eb951b46f1d0f7dd52230c"),
            (8_656_624, "12cc2e86bad0e731393847b017b32a7405ebd4f8"),
            (567_605_820, "ebc79588dd73ccfb6a3f6078519cfbf512c5305384c5ea1845bc71cd32216e86"),
        ],
    },
    Pinned {
        name: "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
        commit: "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
        languages: "en it ar bn de es fa fr he hi id ja ko mr nl pl ps pt ru sv sw ta tr uk ur vi zh",
        files: [
            (1_093, "55f2e5c85e7becd0f4214f663141399697b94356"),
            (16_316_151, "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a"),
            (557_652_046, "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541"),
        ],
    },
    // Italian is not among XNLI's languages; the model reads it through its multilingual pretraining.
    Pinned {
        name: "MoritzLaurer/mDeBERTa-v3-base-mnli-xnli",
        commit: "8adb042d524ecd5c26d3e3ba0e3fbcf7e2d0864c",
        languages: "en it ar bg de el es fr hi ru sw th tr ur vi zh",
        files: [
            (1_066, "25b875998a15441ca06ee6d96b4cae362514549d"),
            (16_331_396, "3aca3ce69a0a35aeb144a52c4f1d41c4246b8785f8f398315cc8fb6b24057810"),
            (557_652_046, "65af59b1ff4450b09ecbf13ca35c840dbf038b26ff8e10e5ea89ca724828ed1e"),
        ],
    },
];

pub fn find(name: &str) -> Option<&'static Pinned> {
    [&RERANKER, &MULTILINGUAL_RERANKER, &EMBEDDER].into_iter().chain(&READERS).find(|pin| pin.name == name)
}

/// The languages of a default model, at whatever revision.
pub fn languages(model: &str) -> Option<Vec<Language>> {
    let pin = find(model.split_once('@').map_or(model, |(name, _)| name))?;
    Some(pin.languages.split(' ').filter_map(|code| code.parse().ok()).collect())
}
