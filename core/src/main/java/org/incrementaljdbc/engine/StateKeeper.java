package org.incrementaljdbc.engine;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import org.incrementaljdbc.syntax.TableName;

/** Writes the state where the engine has no transactions: the state is the lock there, and saving it is the commit. */
public interface StateKeeper {
    /** A state as it is stored. */
    record Text(int format, String definition, String facts) {
        public static Text of(ResultSet row) throws SQLException {
            return new Text(
                    row.getInt("format"),
                    Objects.toString(row.getString("definition"), ""),
                    Objects.toString(row.getString("facts"), ""));
        }
    }

    /** Creates the state table, locked, before anything else is made. The query gives its one row. */
    void reserve(TableName state, String row);

    /** Notes what the commit is to store. */
    void save(Text state);

    /** What was last noted, or else what was read along with the lock, unless that has a newer format. */
    Optional<Text> known(int format);
}
