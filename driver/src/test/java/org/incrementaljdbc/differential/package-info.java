/** Random queries and random changes, with the database's own answer to the SELECT as the oracle. */
package org.incrementaljdbc.differential;
