package mapbook.jobs.cluster;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URL;
import java.security.GeneralSecurityException;
import java.security.PrivilegedExceptionAction;
import javax.net.ssl.HttpsURLConnection;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.authentication.client.AuthenticatedURL;
import org.apache.hadoop.security.authentication.client.AuthenticationException;
import org.apache.hadoop.security.authentication.client.ConnectionConfigurator;
import org.apache.hadoop.security.ssl.SSLFactory;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Reads a daemon's web pages as the user who is logged in. */
final class NodeWeb {
  private NodeWeb() {}

  static InputStream open(String address, String path, Configuration conf) throws IOException {
    String scheme = YarnConfiguration.useHttps(conf) ? "https://" : "http://";
    return open(URI.create(scheme + address + path), conf);
  }

  static InputStream open(URI page, Configuration conf) throws IOException {
    URL url = page.toURL();
    UserGroupInformation user = UserGroupInformation.getCurrentUser();
    ConnectionConfigurator setUp = connection -> trust(limit(connection), conf);
    if (!UserGroupInformation.isSecurityEnabled()) {
      return setUp.configure((HttpURLConnection) url.openConnection()).getInputStream();
    }
    try {
      return user.doAs((PrivilegedExceptionAction<InputStream>) () -> negotiate(url, setUp));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException(e);
    }
  }

  private static InputStream negotiate(URL url, ConnectionConfigurator setUp) throws IOException {
    try {
      return new AuthenticatedURL(null, setUp)
          .openConnection(url, new AuthenticatedURL.Token())
          .getInputStream();
    } catch (AuthenticationException e) {
      throw new IOException(e);
    }
  }

  /** With the trust store of ssl-client.xml. */
  private static HttpURLConnection trust(HttpURLConnection connection, Configuration conf)
      throws IOException {
    if (!(connection instanceof HttpsURLConnection)) {
      return connection;
    }
    SSLFactory ssl = new SSLFactory(SSLFactory.Mode.CLIENT, conf);
    try {
      ssl.init();
      return ssl.configure(connection);
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    } finally {
      ssl.destroy();
    }
  }

  private static HttpURLConnection limit(HttpURLConnection connection) {
    connection.setConnectTimeout(2_000);
    connection.setReadTimeout(20_000);
    connection.setRequestProperty("Accept", "*/*");
    return connection;
  }
}
