package dev.diorama.jmh.ecs;

import com.artemis.Component;
import com.artemis.PooledComponent;

/** artemis-odb's components, plain and pooled. They are public because it makes them by reflection. */
public final class ArtemisComponents {
    private ArtemisComponents() {}

    /** What both kinds share, since their base classes differ. A fork sees one kind, so the calls inline. */
    interface Xyz {
        float x();

        float y();

        float z();

        void set(float newX, float newY, float newZ);
    }

    abstract static class Plain extends Component implements Xyz {
        private float x;
        private float y;
        private float z;

        @Override
        public final float x() {
            return x;
        }

        @Override
        public final float y() {
            return y;
        }

        @Override
        public final float z() {
            return z;
        }

        @Override
        public final void set(float newX, float newY, float newZ) {
            x = newX;
            y = newY;
            z = newZ;
        }
    }

    abstract static class Pooled extends PooledComponent implements Xyz {
        private float x;
        private float y;
        private float z;

        @Override
        protected final void reset() {
            set(0, 0, 0);
        }

        @Override
        public final void set(float newX, float newY, float newZ) {
            x = newX;
            y = newY;
            z = newZ;
        }

        @Override
        public final float x() {
            return x;
        }

        @Override
        public final float y() {
            return y;
        }

        @Override
        public final float z() {
            return z;
        }
    }

    /** A place. */
    public static final class Position extends Plain {}

    /** A change of place per second. */
    public static final class Velocity extends Plain {}

    /** A place that is recycled. */
    public static final class PooledPosition extends Pooled {}

    /** A velocity that is recycled. */
    public static final class PooledVelocity extends Pooled {}

    /** Hit points. */
    public static final class Health extends Component {
        public int current;
        public int max;
    }

    /** Protection. */
    public static final class Armor extends Component {
        public int rating;
    }
}
