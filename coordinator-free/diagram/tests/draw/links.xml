<flow name="tangle">
  <links>
    <link name="there"/><link name="back"/><link name="deep"/><link name="failed"/><link name="ahead"/>
    <link name="ordered"/><link name="shipped"/><link name="skip"/><link name="checked"/>
  </links>
  <sequence name="buyer">
    <sources><source linkName="ordered"/></sources>
    <empty name="ask">
      <sources>
        <source linkName="there"><transitionCondition>$order.id > 0</transitionCondition></source>
        <source linkName="deep"/><source linkName="ahead"/>
      </sources>
    </empty>
    <empty name="hear"><targets><target linkName="back"/></targets></empty>
    <empty name="file"><targets><target linkName="ahead"/></targets></empty>
  </sequence>
  <scope name="seller">
    <faultHandlers>
      <catchAll><empty name="giveUp"><sources><source linkName="failed"/></sources></empty></catchAll>
    </faultHandlers>
    <sequence>
      <empty name="consider"><targets><target linkName="there"/></targets></empty>
      <empty name="answer"><sources><source linkName="back"/></sources></empty>
    </sequence>
  </scope>
  <if name="audit">
    <condition>$order.id = 7</condition>
    <empty name="pass"><sources><source linkName="skip"/></sources></empty>
    <else>
      <empty name="inspect">
        <targets><target linkName="deep"/></targets><sources><source linkName="checked"/></sources>
      </empty>
    </else>
  </if>
  <empty name="ship">
    <targets>
      <joinCondition>$ordered and not($failed)</joinCondition><target linkName="ordered"/><target linkName="failed"/>
    </targets>
    <sources><source linkName="shipped"/></sources>
  </empty>
  <empty name="close">
    <targets><target linkName="shipped"/><target linkName="skip"/><target linkName="checked"/></targets>
  </empty>
</flow>
