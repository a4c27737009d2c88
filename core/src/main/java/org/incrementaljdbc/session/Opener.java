package org.incrementaljdbc.session;

import java.sql.Connection;
import java.sql.SQLException;

/** Opens another real connection in the way that the user's was opened, but with any {@link RefreshLogin}. */
public interface Opener {
    Opener NONE = () -> {
        throw new SQLException("there is no way to open another connection", "08004");
    };

    Connection open() throws SQLException;
}
