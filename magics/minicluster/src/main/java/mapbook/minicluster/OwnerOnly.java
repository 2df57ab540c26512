package mapbook.minicluster;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.net.SocketTimeoutException;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import mapbook.minicluster.SocketTable.End;
import org.jspecify.annotations.Nullable;

/**
 * Accepts connections of this process's own account only, and closes the others unread. The
 * cluster's servers are patched to accept through this class.
 *
 * <p>Hadoop believes whatever name a client gives. The system knows better, since both ends of a
 * connection are on this machine. So there is no secret to keep, and the owner's browser and
 * ordinary clients need no setting.
 */
public final class OwnerOnly {
  private static final SocketTable TABLE =
      Files.exists(ProcSocketTable.IPV4) ? new ProcSocketTable() : new LsofSocketTable();

  /** A listing can miss a socket while others open and close. */
  private static final int LOOKS = 3;

  /** The ports of this process's connections that wait to be let in. */
  private static final Map<Integer, CountDownLatch> WAITING = new ConcurrentHashMap<>();

  private OwnerOnly() {}

  /**
   * Connects to a server of this process, and waits until that has looked at the connection. A
   * DataNode that copies a small block to another would have hung up by then, and a closed socket
   * has no owner.
   */
  public static void connect(Socket socket, SocketAddress server, int millis) throws IOException {
    socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    CountDownLatch seen = new CountDownLatch(1);
    WAITING.put(socket.getLocalPort(), seen);
    try {
      socket.connect(server, millis);
      if (!seen.await(millis, TimeUnit.MILLISECONDS)) {
        throw new SocketTimeoutException(server + " did not take the connection");
      }
    } catch (InterruptedException e) {
      throw new InterruptedIOException("Interrupted while connecting to " + server);
    } finally {
      WAITING.values().remove(seen);
    }
  }

  /** As {@link ServerSocketChannel#accept}. */
  public static @Nullable SocketChannel accept(ServerSocketChannel server) throws IOException {
    while (true) {
      SocketChannel channel = server.accept();
      if (channel == null || admits(channel.socket())) {
        return channel;
      }
      channel.close();
    }
  }

  /** As {@link ServerSocket#accept}. */
  public static Socket accept(ServerSocket server) throws IOException {
    while (true) {
      Socket socket = server.accept();
      if (admits(socket)) {
        return socket;
      }
      socket.close();
    }
  }

  /** Fails where the system hides its sockets, as the daemons would then refuse each other. */
  static void requireSupport() throws IOException {
    InetAddress loopback = InetAddress.getLoopbackAddress();
    try (ServerSocket server = new ServerSocket(0, 1, loopback);
        Socket client = new Socket(loopback, server.getLocalPort());
        Socket unusedButOpen = server.accept()) {
      if (!hasOneOwner(client, TABLE)) {
        throw new IOException(
            "This system does not tell whose a connection is, so other accounts could not be kept"
                + " out. On Windows, use WSL 2; elsewhere, use the embedded engine.");
      }
    }
  }

  private static boolean admits(Socket socket) {
    try {
      return hasOneOwner(socket, TABLE);
    } catch (IOException e) {
      System.err.println("Refused a connection whose owner could not be found: " + e);
      return false;
    } finally {
      Optional.ofNullable(WAITING.get(socket.getPort())).ifPresent(CountDownLatch::countDown);
    }
  }

  /**
   * Our own end must be listed too. If the client has reset the connection, what it sent may still
   * be read, and its port may be someone else's by now.
   */
  static boolean hasOneOwner(Socket socket, SocketTable table) throws IOException {
    var here = new InetSocketAddress(socket.getLocalAddress(), socket.getLocalPort());
    var there = new InetSocketAddress(socket.getInetAddress(), socket.getPort());
    for (int look = 0; look < LOOKS; look++) {
      List<End> ends = table.endsWithPort(there.getPort());
      List<String> ours = owners(ends, here, there);
      List<String> theirs = owners(ends, there, here);
      if (!ours.isEmpty() && !theirs.isEmpty()) {
        return ours.equals(theirs);
      }
    }
    return false;
  }

  private static List<String> owners(
      List<End> ends, InetSocketAddress local, InetSocketAddress remote) {
    return ends.stream()
        .filter(end -> end.local().equals(local) && end.remote().equals(remote))
        .map(End::uid)
        .distinct()
        .toList();
  }
}
