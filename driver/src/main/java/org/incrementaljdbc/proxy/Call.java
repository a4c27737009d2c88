package org.incrementaljdbc.proxy;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.incrementaljdbc.syntax.Script;
import org.jspecify.annotations.Nullable;

/**
 * How the user asked for a script to be run, so that each part is run the same way. A part's parameters follow the
 * {@code offset} that the parts before it used.
 */
sealed interface Call permits PlainCall, PreparedCall {

    /** The values for a part of ours, or null if the statement is not a prepared one. */
    @Nullable
    List<@Nullable Object> values(Script.Part part, int offset) throws SQLException;

    /** A new real statement for a part that is not ours. */
    Statement open(Connection real, Script.Part part) throws SQLException;

    /** Executes the statement that {@link #open} gave. True if its first result is rows. */
    boolean execute(Statement opened, Script.Part part, int offset) throws SQLException;
}
