package org.incrementaljdbc.proxy;

import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.text.MessageFormat;

/** What can be done wrong with the JDBC objects of an incremental table statement. */
enum Misuse {
    STATEMENT_CLOSED("55000", "The statement is closed."),
    REPORT_CLOSED("55000", "The report is closed."),
    NOT_ON_A_ROW("55000", "The report is not on a row. Call next() first, and read only while it returns true."),
    NO_SUCH_COLUMN("42703", "The report has no column {0}. Its columns are {1}."),
    WRONG_TYPE("42804", "The report''s column {0} holds a value that cannot be read as {1}."),
    NO_SUCH_PARAMETER("42P02", "There is no parameter {0}: the statement has {1}."),
    UNBOUND_PARAMETER("42P02", "Parameter {0} has no value. Set it before executing."),
    STREAMED_PARAMETER("42804", "Parameter {0} is a stream, which a refresh could read only once. Pass a value."),
    SQL_ON_PREPARED("42809", "A PreparedStatement takes no SQL when it is executed. Use a Statement."),
    NOT_A_WRAPPER("42809", "This object comes from incremental-jdbc itself and wraps no {0}.");

    private final String sqlState;

    private final String pattern;

    Misuse(String sqlState, String pattern) {
        this.sqlState = sqlState;
        this.pattern = pattern;
    }

    SQLException error(Object... arguments) {
        return new SQLException(MessageFormat.format(pattern, arguments), sqlState);
    }

    /** Not the usual 0A000, on which pools close the connection. */
    static SQLException unsupported(String subject, String method) {
        return new SQLFeatureNotSupportedException(subject + " does not support " + method + "().", "55000");
    }
}
