package org.incrementaljdbc.session;

/** Another session is refreshing the table, and this one was told not to wait. */
public final class TableBusy extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public TableBusy() {
        super("another session is refreshing it", null, true, false);
    }
}
