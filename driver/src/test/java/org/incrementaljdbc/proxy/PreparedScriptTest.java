package org.incrementaljdbc.proxy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.sql.CallableStatement;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import org.incrementaljdbc.testing.EngineTest;

class PreparedScriptTest extends OrdersTestBase {

    private static final String TWO_WRITES =
            "INSERT INTO s VALUES (?, ?); " + REFRESH + "; UPDATE s SET n = ? WHERE id = 1";

    @EngineTest
    void runsAtEachExecuteAndNotAtPrepare() throws SQLException {
        PreparedStatement refresh = connection.prepareStatement(REFRESH);
        assertThat(refresh.getMetaData()).isNull();
        assertTable("1,10");

        assertThat(refresh.executeUpdate()).isEqualTo(2);
        assertThat(refresh.executeUpdate()).isZero();
        assertThat(drain(refresh, refresh.execute())).containsExactly("rows [t]");
        assertThat(refresh.executeQuery().getStatement()).isSameAs(refresh);
        assertThat(refresh.getMetaData().getColumnLabel(1)).isEqualTo("table_name");
        assertThat(refresh.getConnection()).isSameAs(connection);
        assertThat(refresh).hasToString(REFRESH);
    }

    @EngineTest
    void eachPartGetsItsOwnParameters() throws SQLException {
        PreparedStatement script = connection.prepareStatement(TWO_WRITES);
        assertThat(script.getParameterMetaData().getParameterCount()).isEqualTo(3);
        script.setInt(1, 4);
        script.setNull(2, Types.INTEGER);
        script.setObject(3, 11);

        assertThat(drain(script, script.execute())).containsExactly("count 1", "rows [t]", "count 1");

        assertTable("1,10", "2,20", "3,30", "4,null");
        assertThat(db.value("SELECT n FROM s WHERE id = 1")).isEqualTo("11");
    }

    @EngineTest
    void oursGetsTheParametersThatFollowTheOthers() throws SQLException {
        PreparedStatement script = connection.prepareStatement("UPDATE s SET n = ?; " + REFRESH + " WHERE id = ?");
        script.setInt(1, 2);
        script.setLong(2, 3);

        script.execute();

        assertTable("1,10", "3,2");
    }

    @EngineTest
    void aMissingParameterStopsTheScriptBeforeItsFirstPart() throws SQLException {
        PreparedStatement script = connection.prepareStatement(TWO_WRITES);
        script.setInt(3, 11);
        script.clearParameters();
        script.setInt(1, 4);
        script.setInt(2, 40);

        assertThatThrownBy(script::execute).hasMessageContaining("Parameter 3 has no value");
        assertThatThrownBy(() -> script.setInt(4, 0)).hasMessageContaining("no parameter 4");
        assertThat(db.value("SELECT count(*) FROM s")).isEqualTo("3");
    }

    @EngineTest
    void aBatchKeepsEachEntrysValues() throws SQLException {
        PreparedStatement script = connection.prepareStatement("INSERT INTO s VALUES (?, 0); " + REFRESH);
        for (int id = 4; id <= 5; id++) {
            script.setInt(1, id);
            script.addBatch();
        }

        assertThat(script.executeBatch()).containsExactly(1 + 3, 1 + 1);
        assertThat(script.executeBatch()).isEmpty();
        assertExact();
    }

    @EngineTest
    void takesNoOtherSqlAndHasNoOutParameters() throws SQLException {
        CallableStatement call = connection.prepareCall(REFRESH);

        assertThatThrownBy(() -> call.execute("DELETE FROM s")).hasMessageContaining("Use a Statement");
        assertThatThrownBy(() -> call.registerOutParameter(1, Types.INTEGER))
                .hasMessageContaining("registerOutParameter");
    }
}
