package org.incrementaljdbc.proxy;

import java.sql.SQLException;
import java.sql.Wrapper;

/** A JDBC object that has no real one behind it. */
abstract class OwnObject implements Wrapper {

    @Override
    public final <T> T unwrap(Class<T> type) throws SQLException {
        if (!isWrapperFor(type)) {
            throw Misuse.NOT_A_WRAPPER.error(type.getName());
        }
        return type.cast(this);
    }

    @Override
    public final boolean isWrapperFor(Class<?> type) {
        return type.isInstance(this);
    }
}
