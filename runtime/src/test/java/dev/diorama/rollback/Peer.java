package dev.diorama.rollback;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.diorama.world.Checkpoints;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;

/** One player of two. It sends its inputs to standard output, reads the other's late, and ends with its checksum. */
final class Peer {
    static final int FRAMES = 150;

    private static final int LONGEST_DELAY = 6;

    private final Match match = new Match(77, true);
    private final int player;
    private final long[][] inputs = new long[2][FRAMES];
    private final long[] marks = new long[FRAMES];
    private final Checkpoints ring = match.scenes.checkpoints(LONGEST_DELAY + 2);
    private int received;
    private int rollbacks;

    private Peer(int player) {
        this.player = player;
    }

    static long inputOf(int player, int frame) {
        return new Random(1000L * player + frame / 3).nextInt(50);
    }

    static long together(long first, long second, int frame) {
        return (first * 50 + second) * FRAMES + frame;
    }

    private void play(int frame) {
        match.play(together(inputs[0][frame], inputs[1][frame], frame));
    }

    // docs:begin checkpoints-rollback
    private void advance(int frame) {
        if (frame >= received) {
            inputs[1 - player][frame] = received == 0 ? 0 : inputs[1 - player][received - 1]; // a guess
        }
        marks[frame] = ring.take();
        play(frame);
    }

    private void receive(long input, int present) {
        int frame = received++;
        boolean wasGuessedWrong = inputs[1 - player][frame] != input;
        inputs[1 - player][frame] = input;
        if (wasGuessedWrong) {
            ring.restore(marks[frame]);
            play(frame);
            for (int again = frame + 1; again <= present; again++) {
                advance(again);
            }
            rollbacks++;
        }
    }
    // docs:end checkpoints-rollback

    public static void main(String[] arguments) throws IOException {
        Peer peer = new Peer(Integer.parseInt(arguments[0]));
        BufferedReader other = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        Random delays = new Random(peer.player);
        for (int frame = 0; frame < FRAMES; frame++) {
            peer.inputs[peer.player][frame] = inputOf(peer.player, frame);
            System.out.println(peer.inputs[peer.player][frame]);
            peer.advance(frame);
            for (int due = frame == FRAMES - 1 ? FRAMES : frame - delays.nextInt(LONGEST_DELAY);
                    peer.received < due; ) {
                peer.receive(Long.parseLong(other.readLine()), frame);
            }
        }
        Files.writeString(Path.of(arguments[1]), peer.match.world.checksum() + " " + peer.rollbacks);
    }
}
