<!-- A robot on two wheels, which falls over unless it keeps driving under itself. It faces +Y. -->
<mujoco model="scooter">
  <option timestep="0.002" integrator="implicitfast"/>

  <default>
    <default class="look">
      <geom contype="0" conaffinity="0" mass="0"/>
    </default>
    <default class="wheel">
      <joint axis="-1 0 0" damping="0.01" armature="0.002"/>
      <!-- A ball rolls as a tyre does, and is far cheaper to collide than a cylinder. -->
      <geom type="sphere" size="0.12" mass="0.4" friction="1.2" group="3"/>
    </default>
    <motor ctrlrange="-1 1" gear="3"/>
  </default>

  <worldbody>
    <body name="body" pos="0 0 0.12">
      <freejoint name="root"/>
      <site name="imu"/>
      <geom type="box" size="0.13 0.07 0.15" pos="0 0 0.17" mass="3" rgba="0.95 0.55 0.15 1"/>
      <geom type="sphere" size="0.1" pos="0 0 0.46" mass="1" rgba="0.93 0.93 0.9 1"/>
      <geom class="look" type="capsule" size="0.025" fromto="0 0 0.3 0 0 0.4" rgba="0.2 0.2 0.22 1"/>
      <geom class="look" type="capsule" size="0.032" fromto="-0.04 0.078 0.475 0.04 0.078 0.475"
            rgba="0.1 0.45 0.7 1"/>
      <geom class="look" type="cylinder" size="0.025" fromto="-0.2 0 0 0.2 0 0" rgba="0.2 0.2 0.22 1"/>

      <body name="left_wheel" pos="-0.19 0 0">
        <joint name="left" class="wheel"/>
        <geom class="wheel"/>
        <geom class="look" type="cylinder" size="0.12 0.03" zaxis="1 0 0" rgba="0.12 0.12 0.13 1"/>
        <geom class="look" type="box" size="0.033 0.085 0.018" rgba="0.93 0.93 0.9 1"/>
      </body>
      <body name="right_wheel" pos="0.19 0 0">
        <joint name="right" class="wheel"/>
        <geom class="wheel"/>
        <geom class="look" type="cylinder" size="0.12 0.03" zaxis="1 0 0" rgba="0.12 0.12 0.13 1"/>
        <geom class="look" type="box" size="0.033 0.085 0.018" rgba="0.93 0.93 0.9 1"/>
      </body>
    </body>
  </worldbody>

  <actuator>
    <motor name="left" joint="left"/>
    <motor name="right" joint="right"/>
  </actuator>

  <!-- All are on the robot's own axes, so a policy works whichever way it faces. -->
  <sensor>
    <framezaxis name="up" objtype="xbody" objname="world" reftype="site" refname="imu"/>
    <gyro name="spin" site="imu"/>
    <velocimeter name="speed" site="imu"/>
  </sensor>
</mujoco>
