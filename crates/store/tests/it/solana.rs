//! Wallets, transfers and payouts.

use assize_store::solana::{
    StoredBooks, StoredNonce, StoredPayout, StoredSolStake, StoredTransfer, StoredWallet,
};

use crate::database::{Database, on_both};

on_both!(
    a_nonce_is_given_once_and_never_late,
    a_released_wallet_leaves_only_a_date,
    a_transfer_is_booked_once,
    of_two_who_sign_a_payout_one_wins,
    only_unanswered_stakes_are_forgotten,
);

async fn a_nonce_is_given_once_and_never_late(database: Database) {
    let mut update = database.open().await.update().await.unwrap();
    let [nonce, address, scope, message] = ["n", "ada", "sign in", "Hello"].map(String::from);
    let nonce = StoredNonce { nonce, address, scope, message, expires_at: 10 };
    update.add_nonce(&nonce, 0).await.unwrap();
    assert_eq!(update.take_nonce("n", 10).await.unwrap(), None);
    assert_eq!(update.take_nonce("n", 9).await.unwrap(), Some(nonce));
    assert_eq!(update.take_nonce("n", 9).await.unwrap(), None);
}

async fn a_released_wallet_leaves_only_a_date(database: Database) {
    let mut update = database.open().await.update().await.unwrap();
    let wallet = StoredWallet { address: "W".into(), person: "ada".into(), connected_at: 5, since: None };
    update.put_wallet(&wallet).await.unwrap();
    assert_eq!(update.undated_wallets(9).await.unwrap(), std::slice::from_ref(&wallet));
    let dated = StoredWallet { since: Some(2), ..wallet };
    update.put_wallet(&dated).await.unwrap();
    assert_eq!(update.undated_wallets(9).await.unwrap(), []);
    assert_eq!(update.wallet("W").await.unwrap(), Some(dated));
    update.release_wallet("ada", 7).await.unwrap();
    assert_eq!(update.wallet_of("ada").await.unwrap(), None);
    assert_eq!(update.wallet_released_at("W").await.unwrap(), Some(7));
}

async fn a_transfer_is_booked_once(database: Database) {
    let mut update = database.open().await.update().await.unwrap();
    let books = StoredBooks { treasury: "T".into(), fee_reserve: 9_000_000_000, ..Default::default() };
    update.put_sol_books(&books).await.unwrap();
    update
        .put_sol_books(&StoredBooks { treasury: "other".into(), read_slot: 4, ..books.clone() })
        .await
        .unwrap();
    assert_eq!(update.sol_books().await.unwrap(), Some(StoredBooks { read_slot: 4, ..books }));

    let (wallet, stake) = (Some("W".into()), Some("S".into()));
    let booked = [StoredTransfer { signature: "x".into(), wallet, stake, lamports: 7, ..Default::default() }];
    update.add_sol_transfer(&booked[0]).await.unwrap();
    assert!(update.has_sol_transfer("x").await.unwrap() && !update.has_sol_transfer("y").await.unwrap());
    assert_eq!(update.sol_transfers(None, 9).await.unwrap(), booked);
    assert_eq!(update.sol_transfers(Some("W"), 9).await.unwrap(), booked);
    assert_eq!(update.sol_transfers(Some("V"), 9).await.unwrap(), []);
    assert_eq!(update.sol_transfers_for("S", 9).await.unwrap(), booked);
    assert!(update.add_sol_transfer(&booked[0]).await.is_err());
}

async fn of_two_who_sign_a_payout_one_wins(database: Database) {
    let mut update = database.open().await.update().await.unwrap();
    let owed = StoredPayout {
        id: "p".into(),
        wallet: "W".into(),
        lamports: 5_000_000_000,
        due_at: 3,
        ..Default::default()
    };
    update.add_payout(&owed).await.unwrap();
    assert_eq!(update.due_payouts(2, 9).await.unwrap(), []);
    assert_eq!(update.due_payouts(3, 9).await.unwrap(), std::slice::from_ref(&owed));
    let signed = |signature: &str| StoredPayout {
        attempts: 1,
        signature: Some(signature.into()),
        last_height: Some(150),
        ..owed.clone()
    };
    assert!(update.advance_payout(&owed, &signed("first")).await.unwrap());
    assert!(!update.advance_payout(&owed, &signed("second")).await.unwrap());
    assert_eq!(update.payout_signed_as("first").await.unwrap(), Some(signed("first")));
    assert_eq!(update.unpaid_lamports().await.unwrap(), owed.lamports);

    let paid = StoredPayout { paid_at: Some(8), ..signed("first") };
    assert!(update.advance_payout(&signed("first"), &paid).await.unwrap());
    assert!(!update.advance_payout(&signed("first"), &owed).await.unwrap(), "what is paid stays paid");
    assert_eq!(update.payouts_to("W", 9).await.unwrap(), [paid]);
    assert_eq!(update.unpaid_lamports().await.unwrap(), 0);
}

async fn only_unanswered_stakes_are_forgotten(database: Database) {
    let mut update = database.open().await.update().await.unwrap();
    let stake = |id: &str, created_at| StoredSolStake {
        id: id.into(),
        person: "ada".into(),
        created_at,
        ..Default::default()
    };
    let opened = StoredSolStake { answered_at: Some(2), challenge: Some("C".into()), ..stake("opened", 1) };
    for stake in [&stake("old", 1), &stake("new", 5), &stake("opened", 1), &opened] {
        update.put_sol_stake(stake).await.unwrap();
    }
    update.forget_sol_stakes(5).await.unwrap();
    assert_eq!(update.sol_stake("old").await.unwrap(), None);
    assert_eq!(update.sol_stake("new").await.unwrap(), Some(stake("new", 5)));
    assert_eq!(update.opened_sol_stakes("ada").await.unwrap(), [opened]);
}
