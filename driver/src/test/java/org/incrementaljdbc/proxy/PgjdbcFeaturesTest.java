package org.incrementaljdbc.proxy;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import org.incrementaljdbc.testing.EngineTest;
import org.incrementaljdbc.testing.EngineTestBase;
import org.incrementaljdbc.testing.OnlyOn;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.postgresql.copy.CopyManager;
import org.postgresql.core.BaseConnection;

@OnlyOn("postgresql")
class PgjdbcFeaturesTest extends EngineTestBase {

    @EngineTest
    void copyWorksThroughUnwrap() throws SQLException, IOException {
        table("s", "n int");
        CopyManager copy = db.connection().unwrap(PGConnection.class).getCopyAPI();
        StringWriter out = new StringWriter();

        copy.copyIn("COPY s FROM STDIN", new StringReader("1\n2\n"));
        copy.copyOut("COPY s TO STDOUT", out);

        assertThat(out).hasToString("1\n2\n");
    }

    /** What DBeaver's COPY loader does. */
    @EngineTest
    void copyWorksThroughACast() throws SQLException, IOException {
        table("s", "n int");

        new CopyManager((BaseConnection) db.connection()).copyIn("COPY s FROM STDIN", new StringReader("1\n2\n"));

        db.assertRows("SELECT n FROM s", "1", "2");
    }

    @EngineTest
    void listenWorksThroughUnwrap() throws SQLException {
        db.run("LISTEN " + sandbox.schema());
        sandbox.connect().run("NOTIFY " + sandbox.schema() + ", 'hello'");

        assertThat(db.connection().unwrap(PGConnection.class).getNotifications(30_000))
                .extracting(PGNotification::getParameter)
                .containsExactly("hello");
    }

    @EngineTest
    void savepointsAndArraysAreTheRealDriversOwn() throws SQLException {
        table("s", "numbers int[]");
        Connection connection = db.connection();
        db.begin();
        try (PreparedStatement insert = connection.prepareStatement("INSERT INTO s VALUES (?)")) {
            insert.setArray(1, connection.createArrayOf("int", new Integer[] {1, 2}));
            insert.execute();
            Savepoint savepoint = connection.setSavepoint();
            insert.execute();
            connection.rollback(savepoint);
        }
        db.commit();

        db.assertRows("SELECT numbers FROM s", "{1,2}");
    }

    @EngineTest
    void generatedKeysLeadBackToTheWrapper() throws SQLException {
        table("s", "id serial, n int");
        try (PreparedStatement insert =
                db.connection().prepareStatement("INSERT INTO s (n) VALUES (7)", new String[] {"id"})) {
            insert.executeUpdate();
            ResultSet keys = insert.getGeneratedKeys();

            assertThat(keys.next()).isTrue();
            assertThat(keys.getInt("id")).isEqualTo(1);
            assertThat(keys.getStatement()).isSameAs(insert);
            assertThat(insert.toString()).contains("INSERT INTO s");
        }
    }

    @EngineTest
    void theServerGetsOtherSqlByteForByte() {
        String sql = "/* REFRESH INCREMENTAL TABLE t; */\r\n\r\n\r\nSELECT  current_query() AS U&\"\\0061\" -- é";

        assertThat(db.value(sql)).isEqualTo(sql);
    }

    @EngineTest
    void openingAndPreparingSendNoSql() throws SQLException {
        Connection wrapped = sandbox.connect().connection();
        wrapped.prepareStatement("REFRESH INCREMENTAL TABLE t WHERE id = ?").getParameterMetaData();

        assertThat(lastQuery(wrapped)).isEqualTo(lastQuery(sandbox.connectRaw().connection()));
    }

    private String lastQuery(Connection connection) throws SQLException {
        return db.value("SELECT query FROM pg_stat_activity WHERE pid = "
                + connection.unwrap(PGConnection.class).getBackendPID());
    }
}
