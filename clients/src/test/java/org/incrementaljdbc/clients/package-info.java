/** Each real tool does its ordinary work, and creates and refreshes an incremental table, on PostgreSQL. */
package org.incrementaljdbc.clients;
