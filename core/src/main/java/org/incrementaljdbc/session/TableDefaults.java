package org.incrementaljdbc.session;

import java.util.Properties;

/**
 * What a connection's properties say of the tables that state no option of their own.
 *
 * @param alwaysIncremental whether {@code refresh_mode} is {@code incremental}, and not {@code auto}
 * @param compares whether new tables compare their sources, and so put no triggers on them
 */
public record TableDefaults(boolean alwaysIncremental, boolean compares) {
    public static final String REFRESH_MODE = "incremental.refreshMode";
    public static final String TRACKING = "incremental.tracking";

    static final TableDefaults NONE = new TableDefaults(false, false);

    public static TableDefaults of(Properties properties) {
        return new TableDefaults(
                "incremental".equalsIgnoreCase(properties.getProperty(REFRESH_MODE)),
                "compare".equalsIgnoreCase(properties.getProperty(TRACKING)));
    }
}
