package dev.diorama.jmh.scene;

import static com.google.common.truth.Truth.assertThat;

import dev.diorama.core.PrefabInstance;
import dev.diorama.jmh.game.Patrol;
import dev.diorama.scene.SceneManager;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SameCopiesTest {
    @Test
    void aCookedLevelIsItsJsonAndKryosFileHasAsMany() throws IOException {
        Set<Long> checksums = new HashSet<>();
        for (boolean cooked : List.of(true, false)) {
            PackagedLoad load = new PackagedLoad();
            load.entities = 200;
            load.level = Packaged.MIXED;
            load.cooked = cooked;
            load.pack();
            try (SceneManager scenes = load.oneCore()) {
                assertThat(scenes.world().query(PrefabInstance.class).count()).isEqualTo(60);
                assertThat(scenes.world().query(Patrol.class).count()).isEqualTo(40);
                checksums.add(scenes.world().checksum());
            }
        }
        assertThat(checksums).hasSize(1);

        KryoLoad kryo = new KryoLoad();
        kryo.entities = 200;
        kryo.open();
        assertThat(((KryoActors.Named) kryo.load()[199]).name).isEqualTo("Actor 199");
        kryo.close();
    }

    @Test
    void eachWayGoesBackToWhereItWas() {
        GoingBack back = new GoingBack();
        back.entities = 200;
        back.create();
        long checksum = back.scenes.world().checksum();
        float x = back.bodies[7].pose.x;
        back.rollback();
        back.apply();
        back.kryo();
        assertThat(back.scenes.world().checksum()).isEqualTo(checksum);
        assertThat(back.bodies[7].pose.x).isEqualTo(x);
    }
}
