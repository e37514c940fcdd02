//! Stored files, in IndexedDB. Each change is one transaction, so another tab never sees half of it.

use host::{Change, names_aside};
use idb::builder::{DatabaseBuilder, ObjectStoreBuilder};
use idb::{Error, ObjectStore, TransactionMode};
use js_sys::Uint8Array;
use shell::Stored;
use wasm_bindgen::JsValue;

const FILES: &str = "files";

pub struct Database(idb::Database);

impl Database {
    pub async fn open() -> Result<Self, Error> {
        let files = ObjectStoreBuilder::new(FILES);
        DatabaseBuilder::new("quintet").version(1).add_object_store(files).build().await.map(Self)
    }

    /// The files that the shell wants at the start.
    pub async fn stored(&self) -> Result<Stored, Error> {
        let files = self.0.transaction(&[FILES], TransactionMode::ReadOnly)?.object_store(FILES)?;
        let (names, mut stored) = (files.get_all_keys(None, None)?.await?, Stored::new());
        for name in shell::stored_files(names.iter().filter_map(JsValue::as_string)) {
            let bytes = get(&files, &name).await.map_err(|error| error.to_string());
            stored.extend(bytes.transpose().map(|bytes| (name, bytes)));
        }
        Ok(stored)
    }

    pub async fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        get(&self.0.transaction(&[FILES], TransactionMode::ReadOnly)?.object_store(FILES)?, name)
            .await
    }

    /// Returns whether the browser kept it, which it does not once its quota is used up.
    pub async fn make(&self, change: &Change) -> Result<bool, Error> {
        let transaction = self.0.transaction(&[FILES], TransactionMode::ReadWrite)?;
        let files = transaction.object_store(FILES)?;
        match change {
            Change::SetAside(name) => {
                if let Some(bytes) = get(&files, name).await? {
                    let taken = files.get_all_keys(None, None)?.await?;
                    let free = names_aside(name).find(|name| !taken.contains(&name.into()));
                    put(&files, &free.expect("some number is free"), &bytes)?;
                    files.delete(JsValue::from(name))?;
                }
            }
            Change::Remove(name) => _ = files.delete(JsValue::from(name))?,
            Change::Keep(name, bytes) => put(&files, name, bytes)?,
            Change::Store(name, text) => {
                let former = get(&files, name).await?.unwrap_or_default();
                if let Some(text) = shell::reconciled(&former, text) {
                    put(&files, name, text.as_bytes())?;
                }
            }
        }
        Ok(transaction.commit()?.await?.is_committed())
    }
}

async fn get(files: &ObjectStore, name: &str) -> Result<Option<Vec<u8>>, Error> {
    Ok(files.get(JsValue::from(name))?.await?.map(|bytes| Uint8Array::new(&bytes).to_vec()))
}

fn put(files: &ObjectStore, name: &str, bytes: &[u8]) -> Result<(), Error> {
    files.put(&Uint8Array::from(bytes), Some(&name.into())).map(drop)
}
