package org.incrementaljdbc.session;

import java.sql.SQLNonTransientConnectionException;
import org.incrementaljdbc.error.Refusal;

/** A URL, a property or the class path is wrong. No server was asked, and trying again will not help. */
public final class BadSettings extends SQLNonTransientConnectionException {
    private static final long serialVersionUID = 1L;

    public BadSettings(String message) {
        super(message, "08001");
    }

    public BadSettings(Refusal refusal) {
        super(refusal.getMessage(), refusal.problem().sqlState());
    }
}
