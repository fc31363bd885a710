import React, { useState } from 'react';
import { View, Text, TextInput, Button, ScrollView, StyleSheet } from 'react-native';
import { api } from '../api';

export default function Profile({ navigation }) {
  const [name, setName] = useState('');
  const [email, setEmail] = useState('');
  const [phone, setPhone] = useState('');
  const [city, setCity] = useState('');

  const save = async () => {
    await api.put('/me', { name, email, phone, city });
    navigation.goBack();
  };

  return (
    <ScrollView style={styles.container}>
      <View style={styles.row}>
        <Text style={styles.label}>Name</Text>
        <TextInput
          style={styles.input}
          value={name}
          onChangeText={setName}
          autoCorrect={false}
        />
      </View>
      <View style={styles.row}>
        <Text style={styles.label}>Email</Text>
        <TextInput
          style={styles.input}
          value={email}
          onChangeText={setEmail}
          autoCorrect={false}
        />
      </View>
      <View style={styles.row}>
        <Text style={styles.label}>Phone</Text>
        <TextInput
          style={styles.input}
          value={phone}
          onChangeText={setPhone}
          autoCorrect={false}
        />
      </View>
      <View style={styles.row}>
        <Text style={styles.label}>City</Text>
        <TextInput
          style={styles.input}
          value={city}
          onChangeText={setCity}
          autoCorrect={false}
        />
      </View>
      <Button title="Save" onPress={save} />
    </ScrollView>
  );
}

const styles = StyleSheet.create({
  container: {
    flex: 1,
    padding: 8,
    marginBottom: 4,
  },
  row: {
    flexDirection: 'row',
    padding: 8,
    marginBottom: 4,
  },
  label: {
    fontSize: 14,
    padding: 8,
    marginBottom: 4,
  },
  input: {
    fontSize: 16,
    padding: 8,
    marginBottom: 4,
  },
});
