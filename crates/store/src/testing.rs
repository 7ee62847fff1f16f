//! A fresh database for each test, from one Postgres that ends with the test program.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU32, Ordering};

use academy_trace::protocol::{Hello, VERSION};
use academy_trace::{Backend, Bytes, CallCosts, CopyCost, DeviceProfile, LinkProfile, Micros};
use sqlx::{AssertSqlSafe, ConnectOptions};

use crate::managed::{Lifetime, Managed};
use crate::{Store, database};

static POSTGRES: LazyLock<Managed> = LazyLock::new(|| {
    let name = format!("academy-test-{}", uuid::Uuid::new_v4().simple());
    Managed::open(&std::env::temp_dir().join(name), Lifetime::Throwaway)
        .unwrap_or_else(|error| panic!("{error}"))
});

/// A migrated, empty database that no other test sees.
pub async fn fresh_store() -> Store {
    let store = bare_store().await;
    store.migrate().await.expect("the migrations apply");
    store
}

/// The same, with no tables.
pub async fn bare_store() -> Store {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    let name = format!("test_{}", COUNT.fetch_add(1, Ordering::Relaxed));
    let options = POSTGRES.options();
    let mut connection = options.connect().await.expect("Postgres answers");
    sqlx::query(AssertSqlSafe(format!("CREATE DATABASE {name}")))
        .execute(&mut connection)
        .await
        .expect("the database is new");
    let store = database::connect(options.database(&name)).await;
    store.expect("the database opens")
}

impl Store {
    /// For a query that gives one text.
    pub async fn ask_for_test(&self, sql: &str) -> String {
        let answer = sqlx::query_scalar(AssertSqlSafe(sql.to_owned())).fetch_one(&self.pool);
        answer
            .await
            .unwrap_or_else(|error| panic!("{sql}: {error}"))
    }

    /// Gives a bare store the tables of an earlier day.
    pub async fn migrate_for_test(&self, version: i64) {
        let mut connection = self.pool.acquire().await.expect("Postgres answers");
        let migrated = database::MIGRATIONS.run_direct(Some(version), &mut *connection, false);
        migrated.await.expect("the migrations apply");
    }

    /// For what only time would do otherwise, such as ending a lease.
    pub async fn execute_for_test(&self, sql: &str) {
        sqlx::raw_sql(AssertSqlSafe(sql.to_owned()))
            .execute(&self.pool)
            .await
            .expect("the test's SQL is valid");
    }
}

/// What a worker of this back end would say, for tests that play the worker themselves.
pub fn hello(backend: Backend) -> Hello {
    let cost = CopyCost {
        fixed_us: Micros(8.0),
        gbps: 50.0,
    };
    let profile = DeviceProfile {
        name: "Test GPU".to_owned(),
        compute_capability: (9, 0),
        multiprocessors: 1,
        clock_mhz: 1000,
        memory_bytes: Bytes::mib(1024),
        l2_bytes: Bytes::mib(1),
        copy_engines: 1,
        max_threads_per_multiprocessor: 2048,
        max_blocks_per_multiprocessor: 32,
        registers_per_multiprocessor: 65536,
        shared_bytes_per_multiprocessor: Bytes::kib(64),
        max_shared_bytes_per_block: Bytes::kib(48),
        launch_us: Micros(5.0),
        calls: CallCosts {
            launch_us: Micros(3.0),
            copy_us: Micros(2.0),
            allocation_us: Micros(100.0),
            free_us: Micros(100.0),
        },
        device_copy: cost,
        link: LinkProfile {
            theoretical_gbps: None,
            pinned_up: cost,
            pinned_down: cost,
            pageable_up: cost,
            pageable_down: cost,
            cached_up_gbps: 50.0,
            cached_down_gbps: 50.0,
            duplex_gbps: 50.0,
            pinning_gbps: 1.0,
            registering_gbps: 10.0,
        },
    };
    Hello {
        protocol: VERSION,
        name: "test".to_owned(),
        backend,
        profile,
        slots: 64,
    }
}
