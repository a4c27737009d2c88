package org.incrementaljdbc.faults;

import java.util.List;
import org.incrementaljdbc.faults.Ledger.Table;
import org.incrementaljdbc.testing.Client;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;

/** Properties of pgjdbc and settings of the server that change how statements are sent, run or answered. */
@OnlyOn("postgresql")
class SettingsTest extends EngineTestBase {
    static List<String> properties() {
        return List.of(
                "autosave=always",
                "autosave=always&cleanupSavepoints=true",
                "autosave=conservative&cleanupSavepoints=true",
                "preferQueryMode=simple",
                "preferQueryMode=extendedCacheEverything&prepareThreshold=1",
                "prepareThreshold=-1",
                "stringtype=unspecified&defaultRowFetchSize=1",
                "unknownLength=2",
                "options=-cdefault_transaction_isolation=serializable%20-crow_security=off%20-csynchronous_commit=off",
                "options=-cquote_all_identifiers=on%20-carray_nulls=off%20-ctransform_null_equals=on%20-cIntervalStyle=iso_8601");
    }

    @EngineTest(cases = "properties")
    void aTableIsTheSameWhoeverRefreshesIt(String properties) {
        Client odd = sandbox.connect("&" + properties);
        Ledger.createSources(db, engine);
        db.run("CREATE VIEW v AS SELECT id, upper('id ' || account) AS word, amount * 1.5 AS amount, ts FROM entries");
        List<Table> tables = List.of(
                new Table(
                        "t",
                        "watermark = ts, deletes = 'keep'",
                        "SELECT word, count(*) AS n, max(amount) AS top FROM v GROUP BY word"),
                new Table("logged", "tracking = 'change_log'", "SELECT id, word FROM v"),
                new Table("batched", "event_time = booked", "SELECT id, booked FROM events"));
        tables.forEach(table -> odd.run(table.definition(engine)));

        for (int pair = 4; pair < 8; pair++) {
            db.run(Ledger.insert("entries", pair), Ledger.insert("events", pair));
            Client client = pair == 7 ? db : odd;
            if (pair == 5) {
                client.begin();
                client.fails("REFRESH INCREMENTAL TABLE t WHERE 1 / (n - n) = 1", "zero");
            }
            tables.forEach(table -> client.refresh(table.name()).isIncremental());
            if (pair == 5) {
                client.commit();
            }
            tables.forEach(table -> db.assertHolds(table.name(), table.rows()));
        }
    }
}
